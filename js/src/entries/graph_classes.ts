// What `cairnway/graph` and `cairnway/files` export.
export { Graph } from '../graph.js';
export { GraphPath } from '../graph_answers.js';
export { findImplicitPath } from '../implicit.js';

export type * from '../graph_answers.js';
export type * from '../graph_data.js';
export type * from '../graph_nodes.js';
export type * from '../implicit.js';
