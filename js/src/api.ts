// What both entry points export.
export { Crowd } from './crowd.js';
export { CairnwayError } from './errors.js';
export { Field } from './field.js';
export { Graph } from './graph.js';
export { GraphPath } from './graph_answers.js';
export { Grid } from './grid.js';
export { findImplicitPath } from './implicit.js';
export { Mesh } from './mesh.js';
export { MeshPath } from './mesh_answers.js';
export { GridPath } from './paths.js';
export { restore } from './restore.js';
export { Search } from './search.js';
export { Walk } from './walk.js';

export type * from './crowd.js';
export type {
  AgentState,
  Coordinates,
  Diagonal,
  Method,
  Metric,
  Smooth,
  Status,
  Topology,
} from './generated/abi.js';
export type * from './graph_answers.js';
export type * from './graph_data.js';
export type * from './graph_nodes.js';
export type * from './grid.js';
export type * from './grid_data.js';
export type * from './grid_options.js';
export type * from './implicit.js';
export type * from './mesh.js';
export type * from './mesh_answers.js';
export type * from './mesh_data.js';
export type * from './restore.js';
export type * from './types.js';
