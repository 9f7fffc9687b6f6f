/** @import { Box, Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { distance, holds, nearestOf } from '../stage/geometry.js';
import { colours } from '../stage/palette.js';
import { campRadius, camps, garrison, unitRadius } from './world.js';

/** The units as the engine last told of them, and those that this page has selected. */
export class Units {
  /** @type {{id: number, position: Point, velocity: Point, state: string}[]} */
  all = [];
  /** @type {Set<number>} */
  selected = new Set();

  /** @param {Message} crowd An `agents` event, or an answer to `crowd-step`. */
  update({ ids, positions, velocities, states }) {
    this.all = /** @type {number[]} */ (ids).map((id, at) => ({
      id,
      position: positions[at],
      velocity: velocities[at],
      state: states[at],
    }));
  }

  /** @param {Box} [box] All of them, without one. */
  select(box) {
    const chosen = this.all.filter(({ position }) => !box || holds(box, position));
    this.selected = new Set(chosen.map(({ id }) => id));
  }

  /**
   * @param {Point} point
   * @param {number} reach
   */
  near(point, reach) {
    const unit =
      this.all[
        nearestOf(
          this.all.map(({ position }) => position),
          point,
        )
      ];
    return unit && distance(unit.position, point) <= Math.max(reach, 2 * unitRadius) ? unit : null;
  }

  /** @param {string[]} states */
  count(...states) {
    return this.all.filter(({ state }) => states.includes(state)).length;
  }

  /** How many stand in each camp. */
  get garrisons() {
    return camps.map(
      (camp) => this.all.filter(({ position }) => distance(position, camp) <= campRadius).length,
    );
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { scale } = pen.camera;
    this.garrisons.forEach((count, at) => {
      const isHeld = count >= garrison;
      const fill = `rgb(0 158 115 / ${isHeld ? 40 : 12}%)`;
      pen.circle(camps[at], campRadius * scale);
      pen.paint({ fill, stroke: '#00775a', width: 2, dash: isHeld ? [] : [6, 6] });
      const text = isHeld ? 'Held' : `${count} of ${garrison}`;
      pen.label(text, camps[at], { colour: '#00594a', size: 13, down: -campRadius * scale });
    });
    for (const { id, position, velocity } of this.all) {
      const isSelected = this.selected.has(id);
      pen.circle(position, Math.max(unitRadius * scale, 3.5));
      pen.paint(
        isSelected
          ? { fill: colours.active, stroke: colours.ink, width: 2 }
          : { fill: colours.start, stroke: colours.paper },
      );
      const [x, y] = position;
      const reach = unitRadius / Math.max(Math.hypot(...velocity), 3);
      pen.line([position, [x + velocity[0] * reach, y + velocity[1] * reach]]);
      pen.paint({
        stroke: isSelected ? colours.ink : colours.paper,
        width: Math.max(1, scale / 8),
      });
    }
  }
}
