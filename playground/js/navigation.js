/** @import { Camera } from './stage/camera.js' */
/** @import { Player } from './ui/player.js' */
import { element, find, input, showOnly } from './ui/dom.js';

/**
 * @typedef {object} View
 * @property {Camera} camera
 * @property {boolean} isShown A view that is not shown asks for nothing.
 * @property {() => Promise<void>} update
 */

const zoomStep = 1.5;

/** Shows the view that the address names, and works the controls that all views share. */
export class Navigation {
  #views;
  #player;
  #prepare;

  /**
   * @param {Record<string, View>} views
   * @param {Player} player
   * @param {(name: string) => void} prepare Called when a view comes to the front.
   */
  constructor(views, player, prepare) {
    this.#views = views;
    this.#player = player;
    this.#prepare = prepare;
    addEventListener('hashchange', () => this.#show());
    element('zoom-in').onclick = () => this.#view.camera.zoom(zoomStep);
    element('zoom-out').onclick = () => this.#view.camera.zoom(1 / zoomStep);
    element('zoom-fit').onclick = () => this.#view.camera.fit();
    element('help-open').onclick = () => find('help', HTMLDialogElement).showModal();
    // The keys that choose a tool work on a map, so that the cursor there keeps its place.
    element('stages').addEventListener('keydown', ({ key, target, ctrlKey, metaKey }) => {
      if (target instanceof HTMLCanvasElement && /^[1-9]$/.test(key) && !ctrlKey && !metaKey) {
        usableTools()[Number(key) - 1]?.click();
      }
    });
    this.#show();
  }

  get name() {
    const name = location.hash.slice(1);
    return Object.hasOwn(this.#views, name) ? name : 'paths';
  }

  get #view() {
    return this.#views[this.name];
  }

  #show() {
    showOnly('view', this.name);
    for (const link of element('views').querySelectorAll('a')) {
      link.ariaCurrent = link.hash === `#${this.name}` ? 'page' : null;
    }
    for (const view of Object.values(this.#views)) {
      view.isShown = view === this.#view;
    }
    input('tool-move').checked = true;
    this.#player.load(null);
    this.#prepare(this.name);
    this.#view.update();
  }
}

function usableTools() {
  return [...element('tools').querySelectorAll('input')].filter((tool) => tool.offsetParent);
}
