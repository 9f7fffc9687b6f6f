import { element, input, select } from './dom.js';
import { numberText } from './format.js';

/**
 * @typedef {object} Reel Something that can be shown after any number of its steps.
 * @property {number} length
 * @property {number} perSecond The steps that play in a second, at the normal speed.
 * @property {(position: number) => void} show
 */

/** The bar that plays, pauses and steps through a search. */
export class Player {
  /** @type {Reel | null} */
  #reel = null;
  /** It has a fraction while it plays. */
  #position = 0;
  #frame = 0;
  #slider = input('player-position');

  constructor() {
    element('player-play').onclick = () => (this.#frame ? this.pause() : this.play());
    element('player-rewind').onclick = () => this.#seek(0);
    element('player-back').onclick = () => this.#seek(Math.floor(this.#position) - 1);
    element('player-forward').onclick = () => this.#stepForward();
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
  }

  /** @param {Reel | null} reel */
  load(reel, position = reel?.length ?? 0) {
    this.#reel = reel;
    this.#slider.max = String(reel?.length ?? 0);
    element('player').toggleAttribute('disabled', !reel?.length);
    this.#seek(position);
  }

  play(position = this.#position) {
    const reel = this.#reel;
    if (!reel) {
      return;
    }
    this.#seek(position < reel.length ? position : 0);
    let then = performance.now();
    const advance = () => {
      const now = performance.now();
      const speed = reel.perSecond * Number(select('player-speed').value);
      this.#show(this.#position + (speed * Math.min(now - then, 250)) / 1000);
      then = now;
      this.#setFrame(this.#position < reel.length ? requestAnimationFrame(advance) : 0);
    };
    this.#setFrame(requestAnimationFrame(advance));
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#setFrame(0);
  }

  #stepForward() {
    this.#seek(this.#position === this.#reel?.length ? 1 : Math.floor(this.#position) + 1);
  }

  /** @param {number} frame */
  #setFrame(frame) {
    this.#frame = frame;
    element('player-play').ariaLabel = frame ? 'Pause' : 'Play';
    element('player-play').classList.toggle('playing', frame !== 0);
  }

  /** @param {number} position */
  #seek(position) {
    this.pause();
    this.#show(position, true);
  }

  /** @param {number} position */
  #show(position, evenIfSame = false) {
    const length = this.#reel?.length ?? 0;
    const before = Math.floor(this.#position);
    this.#position = Math.max(0, Math.min(position, length));
    const step = Math.floor(this.#position);
    if (evenIfSame || step !== before) {
      this.#slider.valueAsNumber = step;
      element('player-count').textContent = `${numberText(step)} / ${numberText(length)}`;
      this.#reel?.show(step);
    }
  }
}
