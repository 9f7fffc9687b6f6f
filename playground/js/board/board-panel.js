/** @import { Message } from '../transport/engine.js' */
/** @import { Board } from './board.js' */
import { element, find, input, make, select, showOnly } from '../ui/dom.js';
import { countText, numberText } from '../ui/format.js';
import { report } from '../ui/notice.js';
import { GridSpace } from './grid-space.js';

const mostNamesInGroup = 24;
const costChoices = ['wall', '1', '2', '3', '5', '8'];

/** @param {Message} info */
function summaryOf(info) {
  const size =
    info.kind === 'grid'
      ? `${numberText(info.width)} × ${numberText(info.height)} cells, ${info.topology}`
      : `a mesh of ${countText(info.polygons, 'polygon')}`;
  const notes = (info.notes ?? []).map((/** @type {Message} */ note) => note.text);
  return [size, ...notes].join(' · ');
}

/**
 * What `terrain` can name, under headings, with the number of cells that have each name.
 * @param {Message} info
 * @returns {[string, [string, number][]][]}
 */
function tileNamesOf({ names, tiles = [] }) {
  return names
    ? Object.entries(names).map(([heading, counts]) => [heading, Object.entries(counts)])
    : [['tiles', tiles.map((/** @type {Message} */ { tile, cells }) => [tile, cells])]];
}

/** The controls for a board's rules and tile costs. */
export class BoardPanel {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener('open', () => this.#showMap());
    for (const control of [select('diagonal'), select('size'), input('radius')]) {
      control.onchange = () => board.changeRules();
    }
    element('map-save').onclick = () => this.#save().catch(report);
  }

  #showMap() {
    const { space } = this.#board;
    const info = space?.map.info ?? {};
    const isGrid = space instanceof GridSpace;
    showOnly('shape', isGrid ? (space.lattice.isSquare ? 'square' : 'offset') : 'mesh');
    element('map-summary').textContent = summaryOf(info);
    input('radius').value = '';
    if (!isGrid) {
      input('tool-move').checked = true;
    }

    const lacksCosts = isGrid && info.tiles.some((/** @type {Message} */ tile) => !tile.cost);
    element('terrain-advice').hidden = !lacksCosts;
    find('terrain', HTMLDetailsElement).open = lacksCosts;
    element('terrain-names').replaceChildren(
      ...tileNamesOf(info).flatMap(([heading, counts]) => [
        make('h3', {}, heading),
        ...counts.slice(0, mostNamesInGroup).map(([name, cells]) => this.#costRow(name, cells)),
      ]),
      this.#costRow('other'),
    );
  }

  /**
   * @param {string} name
   * @param {number} [cells] Left out for `other`, which stands for the rest.
   */
  #costRow(name, cells) {
    const choices = costChoices.map(
      (cost) => new Option(cost === 'wall' ? cost : `× ${cost}`, cost),
    );
    const list = make(
      'select',
      { ariaLabel: `Cost of ${name}` },
      new Option('as is', ''),
      ...choices,
    );
    list.onchange = () => {
      const { space } = this.#board;
      const terrain = Object.entries(space instanceof GridSpace ? space.terrain : {});
      const entries = terrain.filter(([other]) => other !== name);
      if (list.value) {
        entries.push([name, Number(list.value) || 'wall']);
      }
      this.#board.setTerrain(Object.fromEntries(entries)).catch(report);
    };
    const count = make('small', {}, cells === undefined ? 'the rest' : numberText(cells));
    return make(
      'label',
      { className: 'cost-row' },
      make('span', { title: name }, name),
      count,
      list,
    );
  }

  async #save() {
    const { space } = this.#board;
    if (space instanceof GridSpace && space.tiles) {
      const href = URL.createObjectURL(new Blob([space.tiles.asText()]));
      make('a', { href, download: 'map.txt' }).click();
      URL.revokeObjectURL(href);
      space.map.isUnsaved = false;
    }
  }
}
