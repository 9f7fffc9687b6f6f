// The ground of a mesh and changes to it, on their way in.
import {
  checkMembers,
  isTyped,
  noItems,
  putIds,
  putPoints,
  toList,
  toMultiplier,
  toPoint,
  toPoints,
} from './arguments.js';
import * as abi from './generated/abi.js';
import type { Runtime } from './runtime.js';
import { toFlag, unset } from './scalars.js';
import type { Multiplier, Point, Points } from './types.js';

/** Walkable ground. Where shapes overlap the last one counts, and a `'wall'` cuts the others. */
export interface Shape {
  outline: Points;
  holes?: Iterable<Points>;
  /** The name of its area, for a search's `terrain`. */
  terrain?: string;
  cost?: Multiplier;
}

/** Any simple polygon, grown by `radius`: one point is a disc, and two are a capsule. */
export interface Obstacle {
  outline: Points;
  radius?: number;
  /** On a 3D level, how far it reaches above its highest point. */
  height?: number;
}

/** A jump, a door or a lift. */
export interface MeshLink {
  from: Point;
  to: Point;
  /** The default is the distance. */
  cost?: number;
  twoWay?: boolean;
  /** Its name in a search's `terrain`. */
  kind?: string;
}

/** Changes to a mesh that are made together. */
export interface MeshEdit {
  addObstacles?: Iterable<Obstacle | Points>;
  /** The numbers that earlier edits returned. */
  removeObstacles?: Iterable<number>;
  /** These replace all the links. */
  links?: Iterable<MeshLink>;
}

/** A bare list of points stands for `{ outline }`. */
function withOutline<Full extends { outline: Points }>(
  item: Full | Points,
  members: string[],
  name: string,
): Full {
  if (Array.isArray(item) || isTyped(item)) {
    return { outline: item as Points } as Full;
  }
  checkMembers(item, members, name);
  return item as Full;
}

/** @internal */
export function putShapes(runtime: Runtime, shapes: Iterable<Shape | Points>) {
  const list = toList(shapes, 'the shapes').map((item) => {
    const shape = withOutline(item, ['outline', 'holes', 'terrain', 'cost'], 'a shape');
    const holes = toList(shape.holes ?? [], "a shape's holes").map((hole) =>
      toPoints(hole, 'a hole'),
    );
    const rings = [toPoints(shape.outline, 'an outline'), ...holes];
    return {
      cost: shape.cost == null ? unset : toMultiplier(shape.cost, "a shape's cost"),
      area: shape.terrain == null ? 0 : runtime.putText(shape.terrain, "a shape's terrain"),
      points: putPoints(
        runtime,
        rings.flatMap((ring) => ring),
        "a shape's points",
      ).at,
      ringSizes: putIds(
        runtime,
        rings.map((ring) => ring.length),
        'rings',
      ).at,
      ringCount: rings.length,
    };
  });
  return { at: runtime.putAll(abi.shape, list), count: list.length };
}

/** @internal */
export function putMeshEdit(runtime: Runtime, edit: MeshEdit, dimensions: number): number {
  checkMembers(edit, ['addObstacles', 'removeObstacles', 'links'], 'the edit');
  const added = toList(edit.addObstacles ?? [], 'addObstacles').map((item) => {
    const { outline, radius, height } = withOutline(
      item,
      ['outline', 'radius', 'height'],
      'an obstacle',
    );
    const { at, count } = putPoints(runtime, outline, "an obstacle's outline", dimensions);
    return { radius: radius ?? unset, height: height ?? unset, outline: at, pointCount: count };
  });
  const links = toList(edit.links ?? [], 'links').map((link) => {
    checkMembers(link, ['from', 'to', 'cost', 'twoWay', 'kind'], 'a link');
    return {
      from: toPoint(link.from, "a link's from", dimensions),
      to: toPoint(link.to, "a link's to", dimensions),
      cost: link.cost ?? unset,
      kind: link.kind == null ? 0 : runtime.putText(link.kind, "a link's kind"),
      twoWay: toFlag(link.twoWay, 'twoWay'),
    };
  });
  const removed =
    edit.removeObstacles == null
      ? noItems
      : putIds(runtime, edit.removeObstacles, 'removeObstacles');
  return runtime.put(abi.meshChanges, {
    remove: removed.at,
    removeCount: removed.count,
    add: runtime.putAll(abi.obstacle, added),
    addCount: added.length,
    links: runtime.putAll(abi.meshLink, links),
    linkCount: links.length,
    setLinks: Number(edit.links != null),
  });
}
