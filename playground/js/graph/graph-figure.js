/** @import { Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { between, distance } from '../stage/geometry.js';
import { colours } from '../stage/palette.js';
import { Projection } from '../stage/projection.js';
import { SlowLayer } from '../stage/slow-layer.js';
import { numberText } from '../ui/format.js';

/**
 * @typedef {object} Marks What a search adds to a graph's picture.
 * @property {number[]} ends The start and the goal.
 * @property {number[]} route
 * @property {number[]} trial The nodes of the route that is being tried.
 * @property {number[]} settled
 * @property {number[]} costs
 */

const mostNodesNamed = 60;
const mostNodesDotted = 1000;
const mostEdgesWeighed = 80;
const longestNameShown = 18;

/** A graph as `layout` answers it, on a stage. */
export class GraphFigure {
  #isDirected;
  /** The pairs of nodes that an edge leads between. */
  #arcs = new Set();
  #network;

  /**
   * @param {Message} info
   * @param {Message} layout
   */
  constructor(info, { nodes, labels, points, edges }) {
    /**
     * What requests call each node.
     * @type {(string | number)[]}
     */
    this.nodes = nodes;
    this.names = this.nodes.map((node, at) => labels[at] || String(node));
    this.positions = new Map(this.nodes.map((node, at) => [node, at]));
    /** @type {[number, number, number | null][]} */
    this.edges = edges;
    this.#isDirected = info.directed;

    const isKnown = (/** @type {Point} */ [x, y]) => x !== null && y !== null;
    const isOnGlobe = info.coordinates === 'longitude and latitude';
    const projection = new Projection(points.filter(isKnown), isOnGlobe ? 'geographic' : 'planar');
    this.bounds = projection.bounds;
    /** @type {(Point | null)[]} */
    this.points = points.map((/** @type {Point} */ at) =>
      isKnown(at) ? projection.pointOf(at) : null,
    );

    this.isSmall = nodes.length <= mostNodesNamed && edges.length <= 8 * mostNodesNamed;
    if (this.isSmall) {
      this.#arcs = new Set(this.edges.map(([from, to]) => `${from} ${to}`));
    }
    this.#network = new SlowLayer(edges.length, (pen) => this.#drawNetwork(pen));
  }

  /**
   * @param {Pen} pen
   * @param {Marks} marks
   */
  draw(pen, marks) {
    const [start, goal] = this.#pointsOf(marks.ends);
    if (!this.isSmall) {
      this.#network.draw(pen);
      pen.route(this.#pointsOf(marks.route));
    } else {
      const radius = pen.camera.width < 500 || this.nodes.length > 12 ? 14 : 19;
      this.edges.forEach((edge) => this.#drawEdge(pen, edge, radius, marks));
      this.nodes.forEach((_, node) => this.#drawNode(pen, node, radius, marks));
    }
    if (!this.isSmall && start && goal) {
      pen.ends(start, goal);
    }
  }

  /** @param {number[]} nodes */
  #pointsOf(nodes) {
    return nodes.map((node) => this.points[node]).filter((point) => point !== null);
  }

  /** @param {Pen} pen */
  #drawNetwork(pen) {
    this.edges.forEach(([from, to, weight], at) => {
      const ends = this.#pointsOf([from, to]);
      if (ends.length === 2 && weight !== null) {
        pen.line(ends);
      }
      // A canvas is slow to stroke one very long path.
      if (at % 256 === 0 || at + 1 === this.edges.length) {
        pen.paint({ stroke: colours.faint });
      }
    });
    if (this.nodes.length <= mostNodesDotted) {
      for (const point of this.points.filter((known) => known !== null)) {
        pen.circle(point, 2.5).paint({ fill: colours.wall });
      }
    }
  }

  /**
   * @param {number[]} nodes
   * @param {number} from
   * @param {number} to
   */
  #takes(nodes, from, to) {
    return nodes.some(
      (node, at) =>
        (node === from && nodes[at + 1] === to) ||
        (!this.#isDirected && node === to && nodes[at + 1] === from),
    );
  }

  /**
   * @param {Pen} pen
   * @param {[number, number, number | null]} edge
   * @param {number} radius
   * @param {Marks} marks
   */
  #drawEdge(pen, [from, to, weight], radius, marks) {
    const [tail, head] = this.#pointsOf([from, to]);
    if (!head || weight === null) {
      return;
    }
    const isTried = this.#takes(marks.trial, from, to);
    const isOnRoute = this.#takes(marks.route, from, to);
    const stroke = isOnRoute ? colours.route : isTried ? colours.active : colours.faint;
    const style = { stroke, width: isTried || isOnRoute ? 4 : 1.5 };
    const unit = 1 / pen.camera.scale;
    /** @type {Point} */
    let middle = [tail[0] - 1.3 * radius * unit, tail[1] - 1.3 * radius * unit];
    if (distance(tail, head) === 0) {
      pen.circle(between(tail, middle, 0.6), 0.7 * radius).paint(style);
    } else {
      const hasTwin = this.#isDirected && this.#arcs.has(`${to} ${from}`);
      middle = this.#drawArrow(pen, tail, head, { radius, aside: hasTwin ? 8 : 0 }, style);
    }
    if (this.edges.length <= mostEdgesWeighed) {
      pen.label(numberText(weight), middle, { size: 13, plate: colours.parchment });
    }
  }

  /**
   * @param {Pen} pen
   * @param {Point} tail
   * @param {Point} head
   * @param {{radius: number, aside: number}} gaps Pixels from the nodes' centres and from the axis.
   * @param {{stroke: string, width: number}} style
   * @returns {Point} Where its weight goes.
   */
  #drawArrow(pen, tail, head, { radius, aside }, style) {
    const length = distance(tail, head) * pen.camera.scale;
    const [x, y] = [(head[0] - tail[0]) / length, (head[1] - tail[1]) / length];
    /** @type {(along: number, across?: number) => Point} */
    const at = (along, across = 0) => [
      tail[0] + x * along - y * (across + aside),
      tail[1] + y * along + x * (across + aside),
    ];
    const tip = length - radius - 2;
    pen.line([at(0), at(this.#isDirected ? tip - 8 : length)]).paint(style);
    if (this.#isDirected) {
      const wing = 3.5 + style.width;
      pen.polygon([at(tip), at(tip - 13, wing), at(tip - 13, -wing)]).paint({ fill: style.stroke });
    }
    // Off the middle, where edges that cross would hide each other's weights.
    return at(0.44 * length);
  }

  /**
   * @param {Pen} pen
   * @param {number} node
   * @param {number} radius
   * @param {Marks} marks
   */
  #drawNode(pen, node, radius, { ends, trial, settled, costs }) {
    const point = this.points[node];
    if (!point) {
      return;
    }
    const end = ends.indexOf(node);
    const plain = settled.includes(node) ? colours.settled : colours.paper;
    const fill = [colours.start, colours.route][end] ?? plain;
    if (trial.includes(node)) {
      pen.circle(point, radius + 7).paint({ fill: colours.active });
    }
    (end === 1 ? pen.diamond(point, 1.25 * radius) : pen.circle(point, radius)).paint({
      fill,
      stroke: colours.ink,
      width: 1.5,
    });
    // The cost goes on the side that faces away from the graph, where fewest edges run.
    const outward = point[1] > 0.6 * this.bounds.bottom ? 1 : -1;
    const name = this.names[node];
    if (name.length <= 3) {
      const size = (name.length < 3 ? 0.85 : 0.68) * radius;
      pen.label(name, point, { colour: end < 0 ? colours.ink : colours.paper, plate: '', size });
    } else {
      const cut = name.length > longestNameShown ? `${name.slice(0, longestNameShown)}…` : name;
      pen.label(cut, point, { down: -outward * (radius + 16), plate: colours.parchment });
    }
    if (node in costs) {
      pen.label(numberText(costs[node]), point, {
        colour: colours.paper,
        plate: colours.ink,
        size: 13,
        down: outward * (radius + 13),
      });
    }
  }
}
