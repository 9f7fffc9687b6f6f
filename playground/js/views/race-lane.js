/** @import { Board, Space } from '../board/board.js' */
/** @import { Camera } from '../stage/camera.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { Stage } from '../stage/stage.js';
import { make, select, showFacts } from '../ui/dom.js';
import { numberText, problemText, timeText } from '../ui/format.js';
import { SearchLayer } from './search-layer.js';

const percentages = new Intl.NumberFormat('en', {
  style: 'percent',
  signDisplay: 'always',
  maximumSignificantDigits: 2,
});

/**
 * @param {number} cost
 * @param {number} shortest
 */
function verdictOn(cost, shortest) {
  const isEqual = Math.abs(cost - shortest) <= 1e-9 * shortest;
  return isEqual ? 'shortest' : percentages.format(cost / shortest - 1);
}

/** One method's panel in a race. */
export class RaceLane {
  search = new SearchLayer();
  /** @type {Message} */
  #answer = {};
  #shortest = 0;
  #facts = make('dl', { className: 'facts' });
  #verdict = make('span', { className: 'verdict' });
  #problem = make('p', { className: 'problem' });
  #board;

  /**
   * @param {Board} board
   * @param {Camera} camera
   * @param {string} method
   */
  constructor(board, camera, method) {
    this.#board = board;
    const options = [...select('method').options].map(({ text, value }) => new Option(text, value));
    this.method = make('select', { ariaLabel: 'Method' }, ...options);
    this.method.value = method;
    const canvas = make('canvas', { tabIndex: 0, role: 'application', ariaLabel: 'The map' });
    canvas.setAttribute('aria-describedby', 'keys-hint');
    this.stage = new Stage(canvas, camera, board, (pen) => this.#draw(pen));
    this.element = make(
      'article',
      { className: 'lane' },
      make('header', {}, this.method, this.#verdict),
      make('div', { className: 'stage' }, canvas, this.#problem),
      this.#facts,
    );
  }

  /**
   * @param {Space} space
   * @param {Message} answer
   * @param {number} shortest The cost of the shortest path from cell to cell.
   */
  load(space, answer, shortest = 0) {
    this.#answer = answer;
    this.#shortest = shortest;
    this.search.load(space, answer);
    this.#problem.textContent = answer.status ? problemText(answer) : '';
  }

  /** @param {number} position How many expansions each method has had. */
  show(position) {
    this.search.show(position);
    const { isFinished } = this.search;
    const { cost, expanded } = this.#answer;
    const microseconds = this.#answer.search_us ?? this.#answer.elapsed_us;
    const hasPath = isFinished && cost !== undefined;
    showFacts(this.#facts, {
      Cost: hasPath ? numberText(cost) : '–',
      Expanded: expanded === undefined ? '–' : numberText(isFinished ? expanded : position),
      Time: isFinished && microseconds ? timeText(microseconds) : '–',
    });
    this.#verdict.textContent = hasPath ? verdictOn(cost, this.#shortest) : '';
    this.#verdict.classList.toggle('longer', this.#verdict.textContent.startsWith('+'));
    this.stage.redraw();
  }

  /** @param {Pen} pen */
  #draw(pen) {
    const { space, ends } = this.#board;
    if (space) {
      space.draw(pen);
      this.search.drawExpanded(pen);
      this.search.drawRoute(pen, 1.75);
      pen.ends(space.pointOf(ends[0]), space.pointOf(ends[1]), 5.5);
    }
  }
}
