// Joins the page's modules into one script, so that building a game needs no npm package. It knows only the forms
// that they use: named imports of neighbours, and exported declarations.

import fs from "node:fs";
import path from "node:path";

/** @param {string} source */
const compacted = (source) =>
  source
    .replace(/\/\*\*[^]*?\*\//g, "")
    .replace(/^\s*\/\/.*/gm, "")
    .replace(/^\s+/gm, "");

/** @param {string} entry */
export function bundle(entry) {
  /** @type {Map<string, string>} Each after those that it imports. */
  const modules = new Map();

  /** @param {string} name */
  function add(name) {
    if (modules.has(name)) return;
    /** @type {string[]} */
    const exported = [];
    const body = compacted(fs.readFileSync(path.join(path.dirname(entry), `${name}.js`), "utf8"))
      .replace(
        /^import (\{[^}]*\}) from "\.\/(\w+)\.js";/gm,
        (_, names, from) => (add(from), `const ${names} = $${from};`),
      )
      .replace(/^export ((?:async )?\w+ (\w+))/gm, (_, declaration, each) => (exported.push(each), declaration));
    modules.set(name, `const $${name} = (() => {\n${body}return { ${exported} };\n})();\n`);
  }

  add(path.basename(entry, ".js"));
  return [...modules.values()].join("");
}
