/** @import { Point } from './geometry.js' */
/** @import { Drag, Stage } from './stage.js' */
import { between, clamp, distance } from './geometry.js';

/** The pixels that a pointer may stray during a tap, and by which it may miss what it picks up. */
const tapSlack = 6;
const mouseReach = 14;
const fingerReach = 26;

/** What the pointers that are down are doing. One uses the tool; two pan and zoom. */
class Gesture {
  /** @type {Map<number, Point>} */
  pixels = new Map();
  /** @type {Drag | null} */
  #drag = null;
  /**
   * A finger waits until it moves or lifts, in case a second one follows.
   * @type {'waiting' | 'pressed' | 'panning'}
   */
  #state = 'waiting';
  #stage;
  #origin;
  #reach;

  /**
   * @param {Stage} stage
   * @param {PointerEvent} event
   * @param {Point} pixel
   */
  constructor(stage, event, pixel) {
    const isFinger = event.pointerType === 'touch';
    this.#stage = stage;
    this.#origin = pixel;
    this.#reach = (isFinger ? fingerReach : mouseReach) / stage.camera.scale;
    if (event.button !== 0) {
      this.#state = 'panning';
    } else if (!isFinger) {
      this.#press();
    }
  }

  /**
   * @param {number} id
   * @param {Point} pixel
   */
  add(id, pixel) {
    const [first] = this.pixels.values();
    if (first) {
      this.#endDrag(first);
      this.#state = 'panning';
    }
    this.pixels.set(id, pixel);
  }

  /**
   * @param {number} id
   * @param {Point} pixel
   */
  move(id, pixel) {
    const { camera } = this.#stage;
    const hasStrayed = distance(pixel, this.#origin) > tapSlack;
    if (this.#state === 'waiting' && hasStrayed) {
      this.#press();
    }
    if (this.#drag) {
      this.#drag.move(camera.toMap(pixel));
    } else if (this.#state === 'panning' || hasStrayed) {
      this.#state = 'panning';
      this.#moveCamera(id, pixel);
    }
    this.pixels.set(id, pixel);
  }

  /**
   * @param {number} id
   * @param {boolean} isCancelled
   */
  lift(id, isCancelled) {
    const pixel = this.pixels.get(id) ?? this.#origin;
    this.pixels.delete(id);
    if (this.#state === 'waiting' && !isCancelled) {
      this.#press();
    }
    if (this.#drag) {
      this.#endDrag(pixel);
    } else if (this.#state === 'pressed' && !isCancelled) {
      this.#stage.controls.tap(this.#stage.camera.toMap(pixel), this.#reach);
    }
  }

  #press() {
    this.#state = 'pressed';
    this.#drag = this.#stage.controls.press(this.#stage.camera.toMap(this.#origin), this.#reach);
  }

  /** @param {Point} pixel */
  #endDrag(pixel) {
    this.#drag?.end(this.#stage.camera.toMap(pixel));
    this.#drag = null;
  }

  /**
   * @param {number} id
   * @param {Point} pixel
   */
  #moveCamera(id, pixel) {
    const { camera } = this.#stage;
    const before = this.pixels.get(id) ?? pixel;
    const other = [...this.pixels].find(([otherId]) => otherId !== id)?.[1];
    const share = other ? 0.5 : 1;
    camera.pan((pixel[0] - before[0]) * share, (pixel[1] - before[1]) * share);
    if (other) {
      const spread = distance(pixel, other) / Math.max(distance(before, other), 1);
      camera.zoom(spread, between(pixel, other, 0.5));
    }
  }
}

/**
 * Lets a mouse, a pen or fingers work a stage.
 * @param {Stage} stage
 */
export function followPointers(stage) {
  const { canvas, camera } = stage;
  /** @type {Gesture | null} */
  let gesture = null;

  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    stage.cursor = null;
    stage.redraw();
    gesture ??= new Gesture(stage, event, pixelOf(event));
    gesture.add(event.pointerId, pixelOf(event));
  };
  canvas.onpointermove = (event) => {
    if (gesture?.pixels.has(event.pointerId)) {
      gesture.move(event.pointerId, pixelOf(event));
    }
    stage.describe(camera.toMap(pixelOf(event)));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (gesture?.pixels.has(event.pointerId)) {
      gesture.lift(event.pointerId, event.type === 'pointercancel');
      gesture = gesture.pixels.size > 0 ? gesture : null;
    }
  };
  canvas.onpointerleave = () => stage.describe(null);
  canvas.oncontextmenu = (event) => event.preventDefault();

  const zoomByWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns with Control held.
    const pixels = event.deltaY * (event.deltaMode > 0 ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoom(2 ** clamp(-pixels / 350, -1, 1), pixelOf(event));
  };
  canvas.addEventListener('wheel', zoomByWheel, { passive: false });
}
