/** @import { Engine, Message } from '../transport/engine.js' */
import { report } from '../ui/notice.js';

/** A scratch name: the server does not list or store such a map, and drops it with the page. */
function privateName() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return `~${Array.from(words, (word) => word.toString(36)).join('')}`;
}

/**
 * What tells one state of a shared map from another. A restarted server may repeat a revision.
 * @param {Message} info
 */
function stateOf(info) {
  const { revision, kind, width, height, topology, tiles, nodes, edges, polygons, area } = info;
  return JSON.stringify([revision, kind, width, height, topology, tiles, nodes, edges, polygons, area]);
}

/**
 * A map in the engine. It dispatches `edit`; `copy` when it has become a private copy; and, while it
 * is shared, `load`, `unload` and `agents` as the server tells of them. After a lost connection a
 * private map is made again, and a shared one counts as loaded anew.
 */
export class OpenMap extends EventTarget {
  /** Whether others see it. */
  isShared = false;
  /** Whether an edit of a shared map is for everyone. Otherwise it first makes a private copy. */
  editsShared = false;
  /** Whether it is private, and has edits that are nowhere else. */
  isUnsaved = false;
  /**
   * The `load` and the edits that have made a private map.
   * @type {Message[]}
   */
  #history = [];
  /** The state of the shared map that it is a copy of, if any. */
  #copiedState = '';
  #restoring = Promise.resolve();
  /** @type {Promise<void> | null} */
  #copying = null;
  #wasEdited = false;
  #listening = new AbortController();
  #engine;

  /**
   * @param {Engine} engine
   * @param {Message} info The answer to `info` or `load`.
   */
  constructor(engine, info) {
    super();
    this.#engine = engine;
    this.info = info;
    /** @type {string} */
    this.name = info.map;
  }

  /**
   * Loads a map that only this page knows of.
   * @param {Engine} engine
   * @param {Message} fields Those of `load`.
   */
  static async load(engine, fields) {
    const info = await engine.require({ ...fields, type: 'load', map: privateName() });
    const map = new OpenMap(engine, info);
    map.#keepPrivate(fields);
    return map;
  }

  /**
   * Follows a map that others can change.
   * @param {Engine} engine
   * @param {string} name
   * @param {string[]} events
   */
  static async watch(engine, name, events = ['edits']) {
    await engine.require({ type: 'subscribe', map: name, events });
    const map = new OpenMap(engine, await engine.require({ type: 'info', map: name }));
    map.isShared = true;
    map.addEventListener('edit', () => (map.#wasEdited = true));
    const pass = (/** @type {Event} */ event) => {
      const { detail } = /** @type {CustomEvent<Message>} */ (event);
      if (detail.map === name) {
        map.dispatchEvent(new CustomEvent(detail.event, { detail }));
      }
    };
    const { signal } = map.#listening;
    engine.addEventListener('notice', pass, { signal });
    engine.addEventListener('reopen', () => map.dispatchEvent(new Event('load')), { signal });
    return map;
  }

  /**
   * Calls `refresh` after each edit, and at once if there was one while the map was being opened.
   * @param {() => void} refresh
   */
  followEdits(refresh) {
    this.addEventListener('edit', refresh);
    if (this.#wasEdited) {
      refresh();
    }
  }

  /** @param {Message} request */
  async ask(request) {
    await this.#restoring;
    return this.#engine.ask({ ...request, map: this.name });
  }

  /** @param {Message} request */
  async require(request) {
    await this.#restoring;
    return this.#engine.require({ ...request, map: this.name });
  }

  /** @param {Message} fields Those of `edit`. */
  async edit(fields) {
    if (this.isShared && !this.editsShared) {
      await (this.#copying ??= this.#becomeCopy().finally(() => (this.#copying = null)));
    }
    await this.require({ ...fields, type: 'edit' });
    if (!this.isShared) {
      this.#history.push({ ...fields, type: 'edit' });
      this.isUnsaved = true;
    }
    this.dispatchEvent(new Event('edit'));
  }

  /**
   * Frees a private map, and stops following a shared one.
   * @param {OpenMap} [successor] A connection has one subscription to a map, which this may need.
   */
  async close(successor) {
    this.#listening.abort();
    if (successor?.name !== this.name) {
      await this.ask({ type: this.isShared ? 'unsubscribe' : 'unload' });
    }
  }

  async #becomeCopy() {
    const name = privateName();
    this.#copiedState = stateOf(await this.#engine.require({ type: 'info', map: this.name }));
    await this.#engine.require({ type: 'load', map: name, copy: this.name });
    await this.close();
    this.#keepPrivate({ copy: this.name });
    this.name = name;
    this.isShared = false;
    this.dispatchEvent(new Event('copy'));
  }

  /** @param {Message} fields Those of the `load` that made it. */
  #keepPrivate(fields) {
    this.#history = [{ ...fields, type: 'load' }];
    this.#listening = new AbortController();
    const restore = () => (this.#restoring = this.#restore().catch(report));
    this.#engine.addEventListener('reopen', restore, { signal: this.#listening.signal });
  }

  /** It takes a new name, so that nothing that was fetched under the old one is trusted. */
  async #restore() {
    const map = privateName();
    const [load, ...edits] = this.#history;
    await this.#engine.require({ ...load, map });
    if (load.copy) {
      const original = await this.#engine.require({ type: 'info', map: load.copy });
      if (stateOf(original) !== this.#copiedState) {
        await this.#engine.ask({ type: 'unload', map });
        throw new Error('The map that you copied has changed. You can still save a grid.');
      }
    }
    await Promise.all(edits.map((edit) => this.#engine.require({ ...edit, map })));
    this.name = map;
    this.dispatchEvent(new Event('edit'));
  }
}
