import { checkMembers, putIds, putPoints, toList } from '../arguments.js';
import * as abi from '../generated/abi.js';
import { withProgress } from '../map.js';
import { Mesh } from '../mesh.js';
import type { LongCall, Points } from '../types.js';
import { runtime } from './runtime.js';

/** The triangles of a 3D level, with y up. */
export interface Level {
  /** `[x, y, z]` each, or a typed array of their coordinates. */
  points: Points;
  /** Three positions in `points` for each triangle, anticlockwise from above. */
  corners: Iterable<number>;
  /** For each triangle, a position in `materialNames`, which become the mesh's areas. */
  materials?: Iterable<number>;
  materialNames?: Iterable<string>;
}

/** The agent to bake a level for. */
export interface BakeOptions extends LongCall {
  agentHeight?: number;
  agentRadius?: number;
  /** The highest step. */
  agentStep?: number;
  /** The steepest slope, in degrees. */
  agentSlope?: number;
  voxelSize?: number;
  voxelHeight?: number;
}

/** Builds the navigation mesh of a 3D level. */
export function bake(level: Level, options: BakeOptions = {}): Mesh {
  checkMembers(level, ['points', 'corners', 'materials', 'materialNames'], 'the level');
  checkMembers(options, [
    'agentHeight',
    'agentRadius',
    'agentStep',
    'agentSlope',
    'voxelSize',
    'voxelHeight',
    'onProgress',
  ]);
  return runtime.call(() => {
    const points = putPoints(runtime, level.points, 'points', 3);
    const corners = putIds(runtime, level.corners, 'corners');
    const materials =
      level.materials == null ? undefined : putIds(runtime, level.materials, 'materials');
    const names = toList(level.materialNames ?? [], 'materialNames');
    if (corners.count % 3 !== 0 || (materials && materials.count !== corners.count / 3)) {
      throw new RangeError('each triangle must have three corners and, if any has, one material');
    }
    const at = runtime.allocate(abi.level.size);
    runtime.wasm.cairnway_default_level(at);
    runtime.write(abi.level, at, {
      ...options,
      points: points.at,
      pointCount: points.count,
      corners: corners.at,
      triangleCount: corners.count / 3,
      materials: materials?.at,
      materialNames: runtime.putTexts(names, 'each of materialNames'),
      materialCount: names.length,
    });
    const make = (map: number) =>
      withProgress(runtime, options.onProgress, (job) => runtime.wasm.cairnway_bake(at, job, map));
    return new Mesh(runtime, runtime.output(make));
  });
}
