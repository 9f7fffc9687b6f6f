/** @import { Engine, Message } from '../transport/engine.js' */
import { OpenMap } from './open-map.js';

/** Files that are mostly parts of another map, the likeliest to be a map themselves first. */
const partPatterns = [/\.(png|p[bgpn]m|json)$/i, /\.(tsx|tsj|tx|tj|ldtkl|co|prj)$/i];
const tablePattern = /\.(csv|tsv)(\.gz)?$/i;

/** @param {File} file */
const partRank = (file) => partPatterns.findIndex((pattern) => pattern.test(file.name));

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
 * The files of one map, with the map's own first.
 * @param {File[]} files
 */
export function mapFirst(files) {
  return files.toSorted((a, b) => partRank(a) - partRank(b) || b.size - a.size);
}

/**
 * Loads files as a private map. Of two tables, either may be the edges and the other the nodes.
 * @param {Engine} engine
 * @param {File[]} files As `mapFirst` orders them.
 * @param {Message} options
 */
export async function loadFiles(engine, files, options) {
  const encoded = await Promise.all(files.map(encode));
  if (files.length !== 2 || !files.every(({ name }) => tablePattern.test(name))) {
    return OpenMap.load(engine, { ...options, files: encoded });
  }
  const load = (/** @type {typeof encoded} */ tables) =>
    OpenMap.load(engine, { node_table: tables[1].name, ...options, files: tables });
  return load(encoded).catch((error) =>
    load(encoded.toReversed()).catch(() => Promise.reject(error)),
  );
}
