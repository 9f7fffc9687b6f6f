// The entry point `cairnway/files`: every kind of map, with the file readers and the requests.
export * from './common.js';
export * from './engine_classes.js';
export * from './graph_classes.js';
export { bake } from '../files/bake.js';
export { load, parse, restore, toCairn } from '../files/load.js';
export { Session } from '../files/session.js';

export type * from '../files/bake.js';
export type * from '../files/load.js';
export type * from '../files/session.js';
