/**
 * The page's element of that id, which must be of that type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} called ${id}`);
  }
  return element;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * A new element. Children that are strings stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * The value of the radio button that is checked in a group.
 * @param {string} group The group's id.
 */
export function chosen(group) {
  const button = element(group).querySelector('input:checked');
  return button instanceof HTMLInputElement ? button.value : '';
}

/**
 * Shows the elements whose `data-NAME` lists the word, and hides the others that have one.
 * @param {string} name
 * @param {string} word
 */
export function showOnly(name, word) {
  for (const part of document.querySelectorAll(`[data-${name}]`)) {
    const words = part.getAttribute(`data-${name}`)?.split(' ');
    part.classList.toggle(`other-${name}`, !words?.includes(word));
  }
}

/**
 * Fills a description list.
 * @param {HTMLElement} list
 * @param {Record<string, string>} facts
 */
export function showFacts(list, facts) {
  list.replaceChildren(
    ...Object.entries(facts).map(([name, value]) =>
      make('div', {}, make('dt', {}, name), make('dd', {}, value)),
    ),
  );
}
