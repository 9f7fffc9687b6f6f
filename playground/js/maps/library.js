/** @import { Engine, Message } from '../transport/engine.js' */
import { element, find, make, select } from '../ui/dom.js';
import { dismissNotice, notify, report } from '../ui/notice.js';
import { OpenMap } from './open-map.js';

/**
 * @typedef {object} Entry A map that can be chosen.
 * @property {string} title
 * @property {() => Promise<OpenMap>} open
 * @property {any[]} [ends] A start and a goal that show it well.
 * @property {string} [method] The search that it was made to show.
 * @property {() => void} [adjust] Asks how else to read it, if it is a file.
 */

/** The controls that choose a map, and that say who else sees it. */
export class Library {
  /** @type {OpenMap | null} */
  map = null;
  /** @type {Map<HTMLOptionElement, Entry>} */
  #entries = new Map();
  /** @type {HTMLOptionElement | null} */
  #current = null;
  /** Maps are opened one at a time, in the order asked. */
  #queue = Promise.resolve();
  #engine;
  #id;
  #show;
  /** The box that lets edits of a shared map reach everyone. */
  #share;

  /**
   * @param {Engine} engine
   * @param {string} id That of its list. The ids of its other controls begin with it.
   * @param {(map: OpenMap, entry: Entry) => Promise<void>} show
   */
  constructor(engine, id, show) {
    this.#engine = engine;
    this.#id = id;
    this.#show = show;
    const owner = element(`${id}-owner`);
    owner.append(find('owner-panel', HTMLTemplateElement).content.cloneNode(true));
    this.#share = /** @type {HTMLInputElement} */ (owner.querySelector('input'));
    this.#share.onchange = () => this.#showOwner();
    select(id).onchange = () => {
      dismissNotice();
      this.#open(this.#mayLeave() ? select(id).selectedOptions[0] : null);
    };
    element(`${id}-reset`).onclick = () => this.#open(this.#current);
    addEventListener('beforeunload', (event) => {
      if (this.map?.isUnsaved) {
        event.preventDefault();
      }
    });
  }

  /** @param {{title: string, make: () => Message}[]} samples */
  addSamples(samples) {
    for (const sample of samples) {
      this.#add('Samples', { ...sample, open: () => OpenMap.load(this.#engine, sample.make()) });
    }
  }

  /** @param {string} name */
  addShared(name) {
    this.#add('On the server', { title: name, open: () => OpenMap.watch(this.#engine, name) });
  }

  /**
   * Lists and shows a file, unless the user would rather keep the map that is open.
   * @param {Entry} entry
   * @param {OpenMap} map
   */
  openFile(entry, map) {
    return this.#mayLeave() ? this.#open(this.#add('Your files', entry), map) : map.close();
  }

  #mayLeave() {
    return !this.map?.isUnsaved || confirm(`Discard your changes to ${this.#current?.text}?`);
  }

  /**
   * Lists a map under a heading, in place of one there that has its title.
   * @param {string} heading
   * @param {Entry} entry
   */
  #add(heading, entry) {
    const list = select(this.#id);
    const group =
      [...list.querySelectorAll('optgroup')].find(({ label }) => label === heading) ??
      list.appendChild(make('optgroup', { label: heading }));
    const option =
      [...group.querySelectorAll('option')].find((old) => old.textContent === entry.title) ??
      group.appendChild(make('option', {}, entry.title));
    this.#entries.set(option, entry);
    return option;
  }

  /** Opens the first map that can be shown, unless one is open. */
  async begin() {
    await this.#queue;
    for (const option of this.#entries.keys()) {
      if (!this.map) {
        await this.#open(option);
      }
    }
  }

  /**
   * If the map cannot be shown, the one before it stays.
   * @param {HTMLOptionElement | null} option
   * @param {OpenMap} [loaded] Its map, if that is in the engine already.
   */
  #open(option, loaded) {
    this.#queue = this.#queue
      .then(() => (option ? this.#replace(option, loaded) : undefined))
      .catch(report)
      .finally(() => (select(this.#id).selectedIndex = this.#current?.index ?? -1));
    return this.#queue;
  }

  /**
   * @param {HTMLOptionElement} option
   * @param {OpenMap} [loaded]
   */
  async #replace(option, loaded) {
    const entry = /** @type {Entry} */ (this.#entries.get(option));
    const map = loaded ?? (await entry.open());
    const before = this.map;
    try {
      await this.#show(map, entry);
    } catch (error) {
      await map.close(before ?? undefined);
      throw new Error(`${entry.title}: ${/** @type {Error} */ (error).message}`, { cause: error });
    }
    this.map = map;
    this.#current = option;
    this.#follow(map, entry.title);
    element(`${this.#id}-options`).hidden = !entry.adjust;
    element(`${this.#id}-options`).onclick = entry.adjust ?? null;
    this.#share.checked = false;
    this.#showOwner();
    await before?.close(map);
  }

  /**
   * @param {OpenMap} map
   * @param {string} title
   */
  #follow(map, title) {
    map.addEventListener('load', () => {
      // Leave to edit was given for the map that has just been replaced.
      this.#share.checked = false;
      this.#showOwner();
      this.#open(this.#current);
    });
    map.addEventListener('unload', () =>
      notify(`${title} has been removed from the server.`, true),
    );
    map.addEventListener('copy', () => {
      notify(`You are editing a private copy. The server's ${title} has not changed.`);
      this.#showOwner();
    });
  }

  #showOwner() {
    const { map } = this;
    if (!map) {
      return;
    }
    map.editsShared = map.isShared && this.#share.checked;
    const owner = element(`${this.#id}-owner`);
    owner.hidden = !this.#engine.isServer;
    owner.dataset.owner = map.editsShared ? 'everyone' : map.isShared ? 'server' : 'private';
  }
}
