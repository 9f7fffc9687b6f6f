// The peers are installed in this folder, so they are imported from here.
export { default as EasyStar } from 'easystarjs';
export { default as createL1Planner } from 'l1-path-finder';
export { default as ndarray } from 'ndarray';
export { default as createNgraph } from 'ngraph.graph';
export { default as ngraphPath } from 'ngraph.path';
export { default as PF } from 'pathfinding';
export * as recast from 'recast-navigation';
export { generateSoloNavMesh } from 'recast-navigation/generators';
