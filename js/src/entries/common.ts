// What every entry point exports.
export { CairnwayError } from '../errors.js';

export type {
  AgentState,
  Coordinates,
  Diagonal,
  Method,
  Metric,
  Smooth,
  Status,
  Topology,
} from '../generated/abi.js';
export type * from '../restore.js';
export type * from '../types.js';
