// What the page says to the player. All of it is set as text, never as markup.

const maxNotices = 3;
const noticeMilliseconds = 8000;

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {Set<string>} */
const noticed = new Set();

/**
 * Shows a problem that the game can play on with, for a few seconds or until it is clicked.
 * @param {string} text
 */
export function notice(text) {
  const list = element("notices");
  const item = Object.assign(document.createElement("li"), { textContent: text, onclick: () => item.remove() });
  list.append(item);
  setTimeout(() => item.remove(), noticeMilliseconds);
  if (list.children.length > maxNotices) list.firstElementChild?.remove();
}

/** @param {string} text */
export function noticeOnce(text) {
  if (!noticed.has(text)) notice(text);
  noticed.add(text);
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  if (element("progress").hidden) return; // Other files go on arriving after one has failed.
  element("message").textContent = "";
  element("progress").setAttribute("value", String(share));
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function downloadLink(name, blob) {
  const properties = { href: URL.createObjectURL(blob), download: name, textContent: `Download ${name}` };
  return Object.assign(document.createElement("a"), properties);
}

/** @param {string} textContent */
export const reloadButton = (textContent) =>
  Object.assign(document.createElement("button"), { textContent, onclick: () => location.reload() });

/**
 * Covers the game with a last word.
 * @param {string} message
 * @param {string} [output] What the game printed.
 * @param {HTMLElement[]} [choices]
 */
export function showEnd(message, output = "", choices = []) {
  element("panel").hidden = false;
  element("progress").hidden = true;
  element("message").className = "";
  element("message").textContent = message;
  element("output").textContent = output;
  element("choices").replaceChildren(...choices);
}
