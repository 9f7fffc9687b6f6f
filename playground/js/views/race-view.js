/** @import { Board, Space } from '../board/board.js' */
/** @import { Message } from '../transport/engine.js' */
/** @import { Player } from '../ui/player.js' */
import { GridSpace } from '../board/grid-space.js';
import { Camera } from '../stage/camera.js';
import { element } from '../ui/dom.js';
import { undecidedText } from '../ui/format.js';
import { latestOnly } from '../ui/latest.js';
import { RaceLane } from './race-lane.js';
import { playingRate } from './search-layer.js';

const firstMethods = ['bfs', 'dfs', 'astar-list', 'astar', 'bstar', 'jps'];
/** Each lane keeps a bitmap of the whole grid. */
const mostCells = 2048 * 2048;

/** Six methods side by side, which expand cells at the same pace. */
export class RaceView {
  camera = new Camera(4);
  isShown = false;
  #board;
  #player;
  #lanes;
  update = latestOnly(() => this.#update());

  /**
   * @param {Board} board
   * @param {Player} player
   */
  constructor(board, player) {
    this.#board = board;
    this.#player = player;
    this.#lanes = firstMethods.map((method) => new RaceLane(board, this.camera, method));
    element('race-lanes').append(...this.#lanes.map((lane) => lane.element));
    element('race-lanes').onchange = this.update;
    element('race-start').onclick = () => player.play(0);
    board.addEventListener('open', () => {
      const space = /** @type {Space} */ (board.space);
      this.camera.frame(space.bounds, space.closestScale);
      this.#lanes.forEach((lane) => lane.load(space, {}));
    });
    board.addEventListener('change', () => {
      this.#lanes.forEach((lane) => lane.stage.redraw());
      this.update();
    });
  }

  async #update() {
    const { space, trip, isHurried } = this.#board;
    if (!space || !this.isShown) {
      return;
    }
    /** @type {Message[]} */
    const answers = [];
    // One at a time, so that no method is timed while another runs.
    for (const lane of this.#lanes) {
      answers.push(isHurried ? {} : await this.#run(space, { ...trip, method: lane.method.value }));
    }
    const { cost: shortest } = await space.map.ask({ ...trip, type: 'path' });
    if (space !== this.#board.space || !this.isShown) {
      return;
    }
    this.#lanes.forEach((lane, at) => lane.load(space, answers[at], shortest));
    const length = Math.max(...this.#lanes.map((lane) => lane.search.length));
    const show = (/** @type {number} */ position) =>
      this.#lanes.forEach((lane) => lane.show(position));
    this.#player.load({ length, perSecond: playingRate(length), show });
  }

  /**
   * @param {Space} space
   * @param {object} fields
   * @returns {Promise<Message>}
   */
  async #run(space, fields) {
    if (!(space instanceof GridSpace) || space.lattice.width * space.lattice.height > mostCells) {
      return { status: 'error', message: 'A race needs a grid of at most 2,048 × 2,048 cells.' };
    }
    if (space.isUndecided) {
      return { status: 'error', message: undecidedText };
    }
    return space.map.ask({ ...fields, type: 'trace' });
  }
}
