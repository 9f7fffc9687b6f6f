// Times the built package. Words choose tables (grids, index, meshes, graphs) or maps.
import { timeGraphs } from './graphs.js';
import { timeGrids, timeIndex } from './grids.js';
import { timeMeshes } from './meshes.js';

timeGrids();
timeIndex();
await timeMeshes();
await timeGraphs();
