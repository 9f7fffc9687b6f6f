// The entry point `cairnway/files`: the engine together with the file readers and the requests.
export * from './api.js';
export { bake } from './files/bake.js';
export { load, parse, toCairn } from './files/load.js';
export { Session } from './files/session.js';

export type * from './files/bake.js';
export type * from './files/load.js';
export type * from './files/session.js';
