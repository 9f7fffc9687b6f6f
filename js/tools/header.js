// Reads the declarations of the C header, and lays out its structs as 32-bit WebAssembly does.

/**
 * A type is the name of a struct, "void", or a key of `scalarSizes`.
 * @typedef {{ name: string, type: string }} Declaration
 * @typedef {Declaration & { offset: number }} Member
 * @typedef {{ size: number, alignment: number, members: Member[] }} Struct
 * @typedef {{ name: string, result: string, parameters: Declaration[] }} Prototype
 */

/** @type {Record<string, number>} */
const scalarSizes = { Int32: 4, Uint32: 4, Int64: 8, Uint64: 8, Double: 8 };

/** @type {Record<string, string>} */
const plainTypes = {
  void: 'void',
  double: 'Double',
  int32_t: 'Int32',
  uint32_t: 'Uint32',
  int64_t: 'Int64',
  uint64_t: 'Uint64',
  size_t: 'Uint32',
  cairnway_status: 'Int32',
};

const pointer = 'Uint32';

/** @param {string} text */
export function readHeader(text) {
  const code = text
    .replace(/\/\/.*/g, '')
    .replace(/^#(.*\\\n)*.*/gm, '')
    .replace(/\(\*(\w+)\)\([^)]*\)/g, '* $1'); // A pointer to a function is just a pointer.
  const callbacks = [...code.matchAll(/typedef \w+ \* (\w+);/g)].map(([, name]) => name);
  /** @type {Map<string, Struct>} */
  const structs = new Map();

  /** @param {string} written */
  function typeOf(written) {
    const name = written.replace('const ', '').trim();
    if (name.includes('*') || callbacks.includes(name)) {
      return pointer;
    }
    if (!structs.has(name) && !(name in plainTypes)) {
      throw new Error(`the header has a type that JavaScript does not know: ${name}`);
    }
    return plainTypes[name] ?? name;
  }

  /** Reads "int32_t x, y". @param {string} written @returns {Declaration[]} */
  function declarationsOf(written) {
    const match = /^\s*(.*?[\s*])(\w+(?:,\s*\w+)*)\s*$/s.exec(written);
    return match?.[1].trim()
      ? match[2].split(/,\s*/).map((name) => ({ name, type: typeOf(match[1]) }))
      : [];
  }

  for (const [, name, body] of code.matchAll(/typedef struct (\w+) \{([^}]*)\}/g)) {
    structs.set(name, layOut(body.split(';').flatMap(declarationsOf), structs));
  }
  const functions = [...code.matchAll(/CAIRNWAY_API ([^(]*?)(\w+)\(([^)]*)\);/g)].map(
    ([, result, name, parameters]) => ({
      name,
      result: typeOf(result),
      parameters: parameters.split(',').flatMap(declarationsOf),
    }),
  );
  const enumerations = [...code.matchAll(/enum \{([^}]*)\}/g)].map(([, body]) =>
    [...body.matchAll(/CAIRNWAY_(\w+)/g)].map(([, name]) => name),
  );
  return { structs, functions, enumerations };
}

/** @param {Declaration[]} declarations @param {Map<string, Struct>} structs @returns {Struct} */
function layOut(declarations, structs) {
  const roundUp = (/** @type {number} */ size, /** @type {number} */ to) =>
    Math.ceil(size / to) * to;
  let end = 0;
  let widest = 1;
  const members = declarations.map((declaration) => {
    const scalar = scalarSizes[declaration.type];
    const { size, alignment } = structs.get(declaration.type) ?? {
      size: scalar,
      alignment: scalar,
    };
    const offset = roundUp(end, alignment);
    end = offset + size;
    widest = Math.max(widest, alignment);
    return { ...declaration, offset };
  });
  return { size: roundUp(end, widest), alignment: widest, members };
}
