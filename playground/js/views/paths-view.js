/** @import { Board, Space } from '../board/board.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
/** @import { Player } from '../ui/player.js' */
/** @import { Overlay } from './overlays.js' */
import { GridSpace } from '../board/grid-space.js';
import { Camera } from '../stage/camera.js';
import { Stage } from '../stage/stage.js';
import { chosen, element, find, input, select, showFacts, showOnly } from '../ui/dom.js';
import { methodNames, numberText, problemText, timeText, undecidedText } from '../ui/format.js';
import { latestOnly } from '../ui/latest.js';
import { overlayMakers } from './overlays.js';
import { SearchLayer, playingRate } from './search-layer.js';

/** One search, or a flow field, the clusters or the mesh, under the path between the ends. */
export class PathsView {
  camera = new Camera(18);
  isShown = false;
  #search = new SearchLayer();
  /** @type {Overlay | null} */
  #overlay = null;
  /** What the overlay was made for. */
  #overlayKey = '';
  #board;
  #player;
  #stage;
  update = latestOnly(() => this.#update());

  /**
   * @param {Board} board
   * @param {Player} player
   */
  constructor(board, player) {
    this.#board = board;
    this.#player = player;
    const canvas = find('paths-canvas', HTMLCanvasElement);
    this.#stage = new Stage(canvas, this.camera, board, (pen) => this.#draw(pen));
    board.addEventListener('open', () => this.#beginMap());
    board.addEventListener('change', () => {
      this.#stage.redraw();
      this.update();
    });
    for (const id of ['method', 'mesh-method', 'smooth', 'closest', 'layers']) {
      element(id).onchange = this.update;
    }
  }

  #beginMap() {
    const space = /** @type {Space} */ (this.#board.space);
    this.camera.frame(space.bounds, space.closestScale);
    this.#search.load(space, {});
    this.#overlay = null;
  }

  async #update() {
    const { space } = this.#board;
    if (!space || !this.isShown) {
      return;
    }
    const layer = space instanceof GridSpace ? chosen('layers') : 'none';
    const answer = await space.map.ask(this.#request(space, layer));
    if (space === this.#board.space && this.isShown) {
      showOnly('layer', layer);
      this.#showAnswer(space, answer);
      await this.#updateOverlay(space, layer);
    }
  }

  /**
   * @param {Space} space
   * @param {string} layer
   */
  #request(space, layer) {
    const trip = { ...this.#board.trip, closest: input('closest').checked };
    if (!(space instanceof GridSpace)) {
      return { ...trip, type: 'path', method: select('mesh-method').value };
    }
    const smooth = space.lattice.isSquare ? select('smooth').value : null;
    const isTraced = layer === 'trace' && !this.#board.isHurried;
    const how = isTraced ? { type: 'trace' } : { type: 'path', turns_only: true };
    return { ...trip, ...how, method: select('method').value, smooth };
  }

  /**
   * @param {Space} space
   * @param {Message} answer
   */
  #showAnswer(space, answer) {
    this.#search.load(space, answer);
    const { length } = this.#search;
    const show = (/** @type {number} */ position) => {
      this.#search.show(position);
      this.#stage.redraw();
    };
    this.#player.load({ length, perSecond: playingRate(length), show });

    const { method, cost, expanded, optimal } = answer;
    const microseconds = answer.search_us ?? answer.elapsed_us;
    showFacts(element('paths-facts'), {
      Method: methodNames[method] ?? '–',
      Cost: cost === undefined ? '–' : numberText(cost),
      Expanded: expanded === undefined ? '–' : numberText(expanded),
      Time: microseconds ? timeText(microseconds) : '–',
    });
    element('paths-promise').hidden = answer.status !== 'ok' || optimal;
    const isUndecided = space instanceof GridSpace && space.isUndecided;
    element('paths-status').textContent = isUndecided ? undecidedText : problemText(answer);
  }

  /**
   * @param {Space} space
   * @param {string} type
   */
  async #updateOverlay(space, type) {
    const board = this.#board;
    const goal = type === 'flow-map' ? { goal: board.ends[1] } : {};
    const key = JSON.stringify([type, board.version, goal]);
    if (key === this.#overlayKey) {
      return;
    }
    let summary = '';
    this.#overlayKey = board.isHurried ? '' : key;
    if (type in overlayMakers && space instanceof GridSpace && !board.isHurried) {
      const answer = await space.map.ask({ ...board.rules, ...goal, type });
      const isUsable = answer.status === 'ok' && space === board.space;
      this.#overlay = isUsable ? overlayMakers[type](space.lattice, answer) : null;
      summary = this.#overlay?.summary ?? problemText(answer);
    } else {
      this.#overlay = null;
    }
    element('layer-summary').textContent = summary;
    this.#stage.redraw();
  }

  /** @param {Pen} pen */
  #draw(pen) {
    const { space, ends } = this.#board;
    if (space) {
      space.draw(pen);
      this.#overlay?.draw(pen);
      this.#search.drawExpanded(pen);
      this.#search.drawRoute(pen, 3);
      space.drawMarks(pen);
      pen.ends(space.pointOf(ends[0]), space.pointOf(ends[1]));
    }
  }
}
