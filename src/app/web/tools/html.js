/**
 * Makes any text safe as the content of an element or a quoted attribute.
 * @param {string} text
 */
export const escapeHtml = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * Makes a relative path safe as a URL.
 * @param {string} path
 */
export const escapePath = (path) => path.split("/").map(encodeURIComponent).join("/");

/**
 * Replaces each {{name}}, in one pass, so that nothing in a value is taken for another name.
 * @param {string} template
 * @param {Record<string, string>} markup
 */
export const fillIn = (template, markup) => template.replace(/\{\{(\w+)\}\}/g, (_, name) => markup[name]);
