/** @import { Engine, Message } from '../transport/engine.js' */
import { OpenMap } from './open-map.js';

const tablePattern = /\.(csv|tsv)(\.gz)?$/i;

/**
 * @param {File} file
 * @returns {Promise<{name: string, base64: string}>}
 */
function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: String(reader.result).split(',')[1] ?? '' });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read as a file`));
    reader.readAsDataURL(new Blob([file]));
  });
}

/**
 * The fields of `load` for options as the command line takes them: `--weight time --undirected`.
 * @param {string} text
 */
export function parseReadOptions(text) {
  /** @type {Message} */
  const fields = {};
  for (const option of text.split(/(?:^|\s)--/).filter((part) => part.trim())) {
    const [, name, given] = /^([^\s=]*)[\s=]*(.*)$/.exec(option.trim()) ?? [];
    const value = given.replace(/^(['"])(.*)\1$/, '$2');
    fields[name.replaceAll('-', '_')] = /^-?[\d.]+$/.test(value) ? Number(value) : value || true;
  }
  return fields;
}

/**
 * Loads the files of one map, in any order, as a private map. Of two tables, either may be the edges
 * and the other the nodes.
 * @param {Engine} engine
 * @param {File[]} files
 * @param {Message} options
 */
export async function loadFiles(engine, files, options) {
  const fields = { ...options, files: await Promise.all(files.map(encode)) };
  if (files.length !== 2 || !files.every(({ name }) => tablePattern.test(name))) {
    return OpenMap.load(engine, fields);
  }
  const [smaller, larger] = files.toSorted((a, b) => a.size - b.size);
  const load = (/** @type {File} */ nodes) =>
    OpenMap.load(engine, { node_table: nodes.name, ...fields });
  return load(smaller).catch((error) => load(larger).catch(() => Promise.reject(error)));
}
