import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const patience = 20_000;
/** The pixels that the page leaves round a whole grid. */
const margin = 18;

/** Waits until what `read` returns equals `expected`, or matches it, or satisfies it. */
export async function eventually(read, expected) {
  const check = (value) => {
    if (expected instanceof RegExp) {
      assert.match(value, expected);
    } else if (typeof expected === 'function') {
      assert.ok(expected(value), `${JSON.stringify(value)} fails ${expected}`);
    } else {
      assert.deepEqual(value, expected);
    }
  };
  for (const deadline = Date.now() + patience; ; await setTimeout(40)) {
    const value = await read();
    try {
      check(value);
      return value;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
  }
}

/** Runs in the page, and counts the requests that go to either form of the engine. */
function countRequests() {
  globalThis.requestCount = 0;
  for (const [type, method] of [
    [WebSocket, 'send'],
    [Worker, 'postMessage'],
  ]) {
    const original = type.prototype[method];
    type.prototype[method] = function (message) {
      ++globalThis.requestCount;
      return original.call(this, message);
    };
  }
}

/** One tab, worked as a user would. */
export class Playground {
  /** Errors of scripts and of the security policy, and requests to other hosts. */
  faults = [];

  /** What the page has asked in dialogs of the browser's own, and whether the user agrees. */
  questions = [];
  agrees = true;

  #origin = '';

  static async open(context) {
    const page = await context.newPage();
    await page.addInitScript(countRequests);
    return new Playground(page);
  }

  constructor(page) {
    this.page = page;
    this.context = page.context();
    this.canvas = page.locator('canvas:visible').first();
    page.setDefaultTimeout(patience);
    page.on('pageerror', (error) => this.faults.push(error.stack));
    page.on('console', (line) => {
      // A page whose server has stopped keeps trying to reach it.
      if (line.type() === 'error' && !line.text().includes('ERR_CONNECTION_REFUSED')) {
        this.faults.push(line.text());
      }
    });
    page.on('dialog', (dialog) => {
      this.questions.push(dialog.message() || dialog.type());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== this.#origin) {
        this.faults.push(`a request for ${request.url()}`);
      }
    });
  }

  /** Loads the page afresh. */
  async visit(url) {
    this.#origin = new URL(url).origin;
    this.faults = [];
    this.agrees = true;
    await this.page.goto(url);
    this.questions = [];
    return this;
  }

  /** Waits until no request is waiting and what was answered has been drawn. */
  async settle() {
    const isQuiet = async () => {
      const before = globalThis.requestCount;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return before > 0 && before === globalThis.requestCount && !document.querySelector('.busy');
    };
    await eventually(() => this.page.evaluate(isQuiet), true);
  }

  async press(name) {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async pick(name) {
    await this.page.getByRole('radio', { name }).check();
  }

  /** Chooses from a list, and waits for the outcome. */
  async choose(id, label) {
    await this.page.selectOption(`#${id}`, { label });
    await this.settle();
  }

  async goTo(view) {
    await this.page.getByRole('link', { name: view }).click();
    await this.settle();
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  expectText(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  /** A figure below the map, such as Cost. */
  fact(name) {
    return this.text(`.results:visible dt:text-is("${name}") + dd`);
  }

  expectFact(name, expected) {
    return eventually(() => this.fact(name), expected);
  }

  /** The function from a cell to its pixel, while a square grid of this size is shown whole. */
  async pixelsOf(columns, rows) {
    const { x, y, width, height } = await this.canvas.boundingBox();
    const scale = Math.min((width - 2 * margin) / columns, (height - 2 * margin) / rows);
    return (column, row) => [
      x + width / 2 + (column + 0.5 - columns / 2) * scale,
      y + height / 2 + (row + 0.5 - rows / 2) * scale,
    ];
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 3 });
    await mouse.up();
  }

  /** Moves fingers over the screen. Each of `frames` has a pixel for every finger. */
  async touch(...frames) {
    const session = await this.context.newCDPSession(this.page);
    for (const [position, pixels] of frames.entries()) {
      await session.send('Input.dispatchTouchEvent', {
        type: position === 0 ? 'touchStart' : 'touchMove',
        touchPoints: pixels.map(([x, y], id) => ({ x, y, id })),
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Drops files on the page. Each is a path, or a name and its text. */
  async drop(...files) {
    const read = async (file) =>
      typeof file === 'string'
        ? [basename(file), [...(await readFile(file))]]
        : [file[0], [...Buffer.from(file[1])]];
    await this.page.evaluate(
      (contents) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of contents) {
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        }
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      await Promise.all(files.map(read)),
    );
  }

  /** The share of the map's pixels that are clearly blue, as searches and overlays are. */
  async blueShare() {
    await this.settle();
    return this.canvas.evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      let blue = 0;
      for (let at = 0; at < data.length; at += 4) {
        blue += data[at + 2] > data[at] + 28;
      }
      return (4 * blue) / data.length;
    });
  }

  requestCount() {
    return this.page.evaluate(() => globalThis.requestCount);
  }
}
