/** @import { Engine } from './transport/engine.js' */
import { BoardPanel } from './board/board-panel.js';
import { Board } from './board/board.js';
import { connect } from './connect.js';
import { GameView } from './game/game-view.js';
import { GraphView } from './graph/graph-view.js';
import { FilePicker } from './maps/file-picker.js';
import { Library } from './maps/library.js';
import { graphSamples, mapSamples } from './maps/samples.js';
import { Navigation } from './navigation.js';
import { element, showOnly } from './ui/dom.js';
import { dismissNotice, notify, report } from './ui/notice.js';
import { Player } from './ui/player.js';
import { PathsView } from './views/paths-view.js';
import { RaceView } from './views/race-view.js';

/** @param {Engine} engine */
function showConnection(engine) {
  const badge = element('connection');
  const show = () => {
    const place = engine.isServer ? 'Server' : 'WebAssembly';
    badge.textContent = engine.closed ? 'Offline' : place;
    badge.classList.toggle('lost', engine.closed !== '');
  };
  show();
  showOnly('form', engine.isServer ? 'server' : 'static');
  engine.addEventListener('busy', () => badge.classList.toggle('busy', engine.waiting > 0));
  engine.addEventListener('close', () => {
    show();
    notify(`${engine.closed} You can still save a grid.`, true);
  });
  engine.addEventListener('reopen', () => {
    show();
    notify('The server is back.');
  });
}

async function start() {
  const engine = await connect();
  showConnection(engine);
  const player = new Player();
  const board = new Board();
  new BoardPanel(board);
  const views = {
    paths: new PathsView(board, player),
    race: new RaceView(board, player),
    graphs: new GraphView(player),
    game: new GameView(engine),
  };

  const maps = new Library(engine, 'map', (map, { ends }) => board.open(map, ends));
  const graphs = new Library(engine, 'graph', (map, entry) => views.graphs.open(map, entry));
  const listServedMaps = async () => {
    const { maps: served, max_body_bytes = Infinity } = await engine.require({ type: 'maps' });
    engine.maxBytes = max_body_bytes;
    for (const { map, kind } of served) {
      (kind === 'graph' ? graphs : maps).addShared(map);
    }
  };
  await listServedMaps();
  engine.addEventListener('reopen', () => listServedMaps().catch(report));
  maps.addSamples(mapSamples);
  graphs.addSamples(graphSamples);

  /** @type {Record<string, Library | undefined>} */
  const libraries = { paths: maps, race: maps, graphs };
  const navigation = new Navigation(views, player, (name) => libraries[name]?.begin());
  new FilePicker(engine, (kind) => {
    const isRacing = kind === 'grid' && navigation.name === 'race';
    location.hash = kind === 'graph' ? 'graphs' : isRacing ? 'race' : 'paths';
    return kind === 'graph' ? graphs : maps;
  });
}

element('notice-close').onclick = dismissNotice;
start().catch(report);
