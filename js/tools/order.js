// Puts similar functions of a module side by side, because gzip looks back only 32 kB. It names each
// function by its new place, and has Binaryen sort them by name.
// Usage: node js/tools/order.js MODULE.wasm WASM-OPT
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';

const [file, wasmOpt] = process.argv.slice(2);
const bytes = readFileSync(file);
const codeSection = 10;
const windowBytes = 16_000;
/** Binaryen has given the most called functions the numbers that fit in one byte. */
const shortNumbers = 128;

function readBodies() {
  let at = 8;
  const readNumber = () => {
    let number = 0;
    for (let shift = 0; shift === 0 || bytes[at - 1] > 127; shift += 7) {
      number |= (bytes[at++] & 127) << shift;
    }
    return number;
  };
  const readBlock = () => {
    const size = readNumber();
    return bytes.subarray(at, (at += size));
  };
  while (bytes[at++] !== codeSection) {
    readBlock();
  }
  readNumber();
  return Array.from({ length: readNumber() }, readBlock);
}

/** The different runs of six bytes in a function. */
function phrasesOf(/** @type {Buffer} */ body) {
  return new Set(Array.from({ length: body.length - 5 }, (_, at) => body.readUIntLE(at, 6)));
}

/** After the first `kept`, each is the one that shares most rare phrases with those just before it. */
function chooseOrder(/** @type {Buffer[]} */ bodies, /** @type {number} */ kept) {
  const phrases = bodies.map(phrasesOf);
  /** @type {Map<number, { users: number[], inWindow: number }>} */
  const uses = new Map();
  const usesOf = phrases.map((own, user) =>
    [...own].map((phrase) => {
      const use = uses.get(phrase) ?? { users: [], inWindow: 0 };
      uses.set(phrase, use);
      use.users.push(user);
      return use;
    }),
  );
  const scores = bodies.map(() => 0);
  const count = (/** @type {number} */ body, /** @type {number} */ change) => {
    for (const use of usesOf[body]) {
      const wasThere = use.inWindow > 0;
      use.inWindow += change;
      if (wasThere !== use.inWindow > 0) {
        const worth = change / Math.log2(1 + use.users.length);
        use.users.forEach((user) => (scores[user] += worth / (phrases[user].size + 8)));
      }
    }
  };
  /** @type {number[]} */
  const order = [];
  for (let oldest = 0, held = 0; order.length < bodies.length;) {
    const next = order.length < kept ? order.length : scores.indexOf(Math.max(...scores));
    order.push(next);
    scores[next] = -Infinity;
    count(next, 1);
    for (held += bodies[next].length; held > windowBytes && oldest < order.length - 1; oldest++) {
      count(order[oldest], -1);
      held -= bodies[order[oldest]].length;
    }
  }
  return order;
}

/** @returns {number[]} */
function encodeNumber(/** @type {number} */ number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...encodeNumber(number >> 7)];
}

function nameSection(/** @type {number[]} */ order, /** @type {number} */ imported) {
  const sized = (/** @type {number[]} */ content) => encodeNumber(content.length).concat(content);
  const text = (/** @type {string} */ name) => sized([...Buffer.from(name)]);
  const names = order.flatMap((_, body) => [
    ...encodeNumber(imported + body),
    ...text(`f${String(order.indexOf(body)).padStart(6, '0')}`),
  ]);
  return Uint8Array.from([
    0,
    ...sized([...text('name'), 1, ...sized([...encodeNumber(order.length), ...names])]),
  ]);
}

const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).length;
appendFileSync(file, nameSection(chooseOrder(readBodies(), shortNumbers - imported), imported));
const features = ['simd', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int', 'mutable-globals'];
execFileSync(wasmOpt, [
  file,
  '-o',
  file,
  ...features.map((feature) => `--enable-${feature}`),
  '--reorder-functions-by-name',
  '--generate-stack-ir',
  '--optimize-stack-ir',
  '--shrink-level=2',
  '--optimize-level=2',
]);
