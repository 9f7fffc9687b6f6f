/** @import { Entry } from '../maps/library.js' */
/** @import { OpenMap } from '../maps/open-map.js' */
/** @import { Message } from '../transport/engine.js' */
/** @import { Player } from '../ui/player.js' */
/** @import { Marks } from './graph-figure.js' */
import { Camera } from '../stage/camera.js';
import { nearestOf, pointIn } from '../stage/geometry.js';
import { Stage } from '../stage/stage.js';
import { element, find, select } from '../ui/dom.js';
import { countText, numberText, problemText, sentence } from '../ui/format.js';
import { latestOnly } from '../ui/latest.js';
import { showCostTable } from './cost-table.js';
import { GraphControls } from './graph-controls.js';
import { GraphFigure } from './graph-figure.js';
import { endLists, showGraphPanel } from './graph-panel.js';
import { Walkthrough } from './walkthrough.js';

const mostStopsNamed = 12;
/** @type {Omit<Marks, 'ends'>} */
const noMarks = { route: [], trial: [], settled: [], costs: [] };

/** A graph with its shortest path and, if it is small, the steps of a search and their table. */
export class GraphView {
  camera = new Camera(48);
  isShown = false;
  /** @type {OpenMap | null} */
  #map = null;
  #marks = noMarks;
  #player;
  #stage;
  update = latestOnly(() => this.#update());
  #controls = new GraphControls(this.update);
  #refresh = latestOnly(async () => {
    const map = this.#map;
    const layout = await map?.require({ type: 'layout' });
    if (layout && map && map === this.#map) {
      this.#showFigure(map, new GraphFigure(map.info, layout));
    }
  });

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const controls = this.#controls;
    this.#stage = new Stage(find('graph-canvas', HTMLCanvasElement), this.camera, controls, (pen) =>
      controls.figure?.draw(pen, { ...this.#marks, ends: controls.ends }),
    );
    select('graph-method').onchange = this.update;
    endLists.forEach((id, end) => {
      select(id).onchange = () => controls.setEnd(end, select(id).selectedIndex);
    });
  }

  /**
   * @param {OpenMap} map
   * @param {Entry} entry
   */
  async open(map, { method }) {
    const figure = new GraphFigure(map.info, await map.require({ type: 'layout' }));
    if (figure.nodes.length === 0) {
      throw new Error('the graph has no nodes');
    }
    this.#map = map;
    map.followEdits(this.#refresh);
    select('graph-method').value =
      method ?? (map.info.negative_weights ? 'bellman-ford' : 'dijkstra');
    this.#controls.ends = [0, 1].map((side) =>
      nearestOf(figure.points, pointIn(figure.bounds, [side, 0.5])),
    );
    this.#marks = noMarks;
    this.camera.frame(figure.bounds, 2000);
    this.#showFigure(map, figure);
  }

  /**
   * @param {OpenMap} map
   * @param {GraphFigure} figure
   */
  #showFigure(map, figure) {
    this.#controls.figure = figure;
    showGraphPanel(map, figure);
    this.update();
  }

  async #update() {
    const { figure, ends } = this.#controls;
    if (!this.#map || !figure || !this.isShown) {
      return;
    }
    endLists.forEach((id, end) => (select(id).selectedIndex = ends[end]));
    const [start, goal] = ends.map((node) => figure.nodes[node]);
    const method = select('graph-method').value;
    const [path, steps] = await Promise.all([
      this.#map.ask({ type: 'path', start, goal }),
      this.#map.ask({ type: 'steps', method, start: method === 'floyd-warshall' ? null : start }),
    ]);
    if (figure !== this.#controls.figure || !this.isShown) {
      return;
    }
    const positionsOf = (/** @type {(string | number)[]} */ nodes) =>
      nodes.map((node) => figure.positions.get(node) ?? 0);
    const route = positionsOf(path.path ?? path.cycle ?? []);
    element('graph-route').textContent = routeText(path, route, figure.names);
    element('graph-table').hidden = !steps.steps;
    if (steps.steps) {
      const cycle = positionsOf(steps.cycle ?? []);
      const walkthrough = new Walkthrough(steps, method, figure.names, cycle);
      const show = (/** @type {number} */ position) =>
        this.#showStep(walkthrough, position, cycle.length > 0 ? cycle : route);
      this.#player.load({ length: steps.steps.length, perSecond: 1, show }, 0);
    } else {
      element('graph-story').textContent = sentence(steps.message);
      this.#player.load(null);
      this.#marks = { ...noMarks, route };
      this.#stage.redraw();
    }
  }

  /**
   * @param {Walkthrough} walkthrough
   * @param {number} position
   * @param {number[]} outcome The route or the cycle that is drawn after the last step.
   */
  #showStep(walkthrough, position, outcome) {
    const { isAllPairs, names } = walkthrough;
    const moment = walkthrough.after(position);
    element('graph-story').textContent = walkthrough.narrate(moment);
    showCostTable(element('graph-table'), moment, names, isAllPairs);

    const { rows, step } = moment;
    const isOver = position === walkthrough.steps.length;
    const tried = step && !isOver ? [...(isAllPairs ? [step.from] : []), step.via, step.to] : [];
    const { costs, settled } = isAllPairs ? noMarks : rows[rows.length - 1];
    const trial = tried.filter((node) => node !== undefined);
    this.#marks = { route: isOver ? outcome : [], trial, costs, settled };
    this.#stage.redraw();
  }
}

/**
 * @param {Message} answer To `path`.
 * @param {number[]} route
 * @param {string[]} names
 */
function routeText(answer, route, names) {
  if (answer.status !== 'ok') {
    return problemText(answer);
  }
  const stops =
    route.length > mostStopsNamed
      ? `${names[route[0]]} to ${names[route[route.length - 1]]}, by ${countText(route.length - 1, 'edge')},`
      : route.map((node) => names[node]).join(' → ');
  return `The shortest path ${stops} costs ${numberText(answer.cost)}.`;
}
