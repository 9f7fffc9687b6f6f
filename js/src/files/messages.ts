// The readers suggest options as the command line spells them. Here they become members.

const flags = ['directed', 'ground', 'skipMissing', 'undirected', 'wrap'];

// What follows an option is its value after "as in", or if it is a choice or a NAME=COST.
const shellWord = String.raw`(?<=as in \S+ )(?:'[^']*'|\\'|[^\s;,']|,(?=\S))+`;
const choice = String.raw`(?:yes|no|none|edges?|matrix|planar|point|comma|straight-line|great-circle|\w+=\w+)\b`;
const quotedOrSuggestion = new RegExp(
  String.raw`(?<!\S)(?:'[^']*'|--([a-z][a-z-]*)(?: (${shellWord}|${choice}))?)`,
  'g',
);

function valueText(name: string, word: string): string {
  const text = word.replace(/'([^']*)'|\\(')/g, '$1$2');
  if (name === 'terrain') {
    const pairs = text.split(',').map((entry) => entry.split(/=(?=[^=]*$)/));
    return JSON.stringify(Object.fromEntries(pairs.map(([tile, cost]) => [tile, +cost || cost])));
  }
  return JSON.stringify(name === 'header' || name === 'comments' ? text === 'yes' : text);
}

/** @internal The message with `--weight km` as `{weight: "km"}`, and so on. Quoted names are the user's. */
export function forJavaScript(message: string): string {
  return message
    .replace("; 'cairnway info' lists them all", '')
    .replace(quotedOrSuggestion, (match, option?: string, word?: string) => {
      if (option === undefined) {
        return match;
      }
      const name = option.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
      if (word === undefined) {
        return flags.includes(name) ? `{${name}: true}` : `\`${name}\``;
      }
      return `{${name}: ${valueText(name, word)}}`;
    });
}
