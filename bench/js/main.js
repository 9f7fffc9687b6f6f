// Times the built package. Words choose tables (grids, index, meshes, graphs, native, calls) or maps.
import { timeGraphs } from './graphs.js';
import { timeGrids, timeIndex } from './grids.js';
import { timeMeshes } from './meshes.js';
import { timeCalls, timeNative } from './native.js';

timeCalls();
await timeNative();
timeGrids();
timeIndex();
await timeMeshes();
await timeGraphs();
