// What `cairnway` and `cairnway/files` export.
export { Crowd } from '../crowd.js';
export { Field } from '../field.js';
export { Grid } from '../grid.js';
export { Mesh } from '../mesh.js';
export { MeshPath } from '../mesh_answers.js';
export { GridPath } from '../paths.js';
export { Search } from '../search.js';
export { Walk } from '../walk.js';

export type * from '../crowd.js';
export type * from '../grid.js';
export type * from '../grid_data.js';
export type * from '../grid_options.js';
export type * from '../mesh.js';
export type * from '../mesh_answers.js';
export type * from '../mesh_data.js';
export type { Passage } from '../passages.js';
