/** @import { Engine } from '../transport/engine.js' */
/** @import { Library } from './library.js' */
import { element, find, input } from '../ui/dom.js';
import { dismissNotice } from '../ui/notice.js';
import { loadFiles, parseReadOptions } from './files.js';

/** @param {File[]} files */
const titleOf = (files) => files.map(({ name }) => name).join(', ');

/** Opens the files that are dropped on the page or picked, and asks for help if they are refused. */
export class FilePicker {
  /** @type {File[]} */
  #files = [];
  #dialog = find('file-dialog', HTMLDialogElement);
  #engine;
  #libraryFor;

  /**
   * @param {Engine} engine
   * @param {(kind: string) => Library} libraryFor Brings a view for that kind of map to the front.
   */
  constructor(engine, libraryFor) {
    this.#engine = engine;
    this.#libraryFor = libraryFor;
    for (const id of ['map-open', 'graph-open', 'file-add']) {
      element(id).onclick = () => input(this.#dialog.open ? 'file-more' : 'file-input').click();
    }
    for (const picker of [input('file-input'), input('file-more')]) {
      picker.onchange = () => {
        this.#take([...(picker.files ?? [])]);
        picker.value = '';
      };
    }
    element('file-retry').onclick = () => this.#open();
    input('file-options').onkeydown = ({ key }) => {
      if (key === 'Enter') {
        this.#open();
      }
    };
    this.#acceptDrops();
  }

  #acceptDrops() {
    const showHint = (/** @type {boolean} */ isShown) => (element('drop-hint').hidden = !isShown);
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes('Files')) {
        event.preventDefault();
        showHint(true);
      }
    };
    document.ondragleave = (event) => void showHint(event.relatedTarget !== null);
    document.ondrop = (event) => {
      event.preventDefault();
      showHint(false);
      this.#take([...(event.dataTransfer?.files ?? [])]);
    };
  }

  /**
   * While the dialog is open, files join those that were refused.
   * @param {File[]} files
   */
  #take(files) {
    if (files.length === 0) {
      return;
    }
    if (!this.#dialog.open) {
      this.#files = [];
      input('file-options').value = '';
    }
    const kept = this.#files.filter((old) => files.every(({ name }) => name !== old.name));
    this.#files = [...kept, ...files];
    this.#open();
  }

  async #open() {
    const files = this.#files;
    const options = input('file-options').value;
    const entry = {
      title: titleOf(files),
      open: () => loadFiles(this.#engine, files, parseReadOptions(options)),
      adjust: () => this.#ask(files, options, ''),
    };
    try {
      const map = await entry.open();
      this.#dialog.close();
      dismissNotice();
      await this.#libraryFor(map.info.kind).openFile(entry, map);
    } catch (error) {
      this.#ask(files, options, /** @type {Error} */ (error).message);
    }
  }

  /**
   * @param {File[]} files
   * @param {string} options
   * @param {string} problem
   */
  #ask(files, options, problem) {
    this.#files = files;
    input('file-options').value = options;
    element('file-names').textContent = titleOf(files);
    element('file-problem').textContent = problem;
    element('file-problem').hidden = !problem;
    this.#dialog.showModal();
  }
}
