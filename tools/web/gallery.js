// node gallery.js EXAMPLES PICTURES SITE NAMES...
// Writes a grid of the examples, and for each a page where it plays beside its source, into the folder of their builds.

import fs from "node:fs";
import path from "node:path";
import { escapeHtml, escapePath, fillIn } from "../../src/app/web/tools/html.js";

const keywords =
  "auto|bool|break|case|char|class|const|constexpr|continue|default|double|else|enum|false|float|for|if|inline|int|" +
  "namespace|nullptr|private|public|return|static|struct|switch|template|true|typename|using|void|while";
const token = new RegExp(
  String.raw`(?<comment>//.*)|(?<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])')|(?<keyword>#\w+|\b(?:${keywords})\b)|` +
    String.raw`(?<number>\b\d[\w.']*)|\w+|[^]`,
  "g",
);

/** @param {string} source */
function highlighted(source) {
  const parts = Array.from(source.matchAll(token), ({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? `<span class="${kind}">${escapeHtml(text)}</span>` : escapeHtml(text);
  });
  return parts.join("");
}

/**
 * The file with `main` comes first.
 * @param {string} examples
 * @param {string} name
 */
function sourcesOf(examples, name) {
  const folder = path.join(examples, name);
  const inFolder = fs.existsSync(folder) ? fs.readdirSync(folder).sort() : [];
  return [`${name}.cpp`, ...inFolder.map((file) => `${name}/${file}`)]
    .filter((file) => /\.[ch]pp$/.test(file) && fs.existsSync(path.join(examples, file)))
    .map((file) => ({ file, text: fs.readFileSync(path.join(examples, file), "utf8") }))
    .sort((a, b) => Number(b.text.includes("int main(")) - Number(a.text.includes("int main(")));
}

/** @param {string} name */
const template = (name) => fs.readFileSync(new URL(name, import.meta.url), "utf8");

/** @param {string} name */
const titleOf = (name) => escapeHtml(name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase()));

/**
 * @param {string} name
 * @param {{ file: string, text: string }[]} sources
 * @param {Buffer} picture A PNG, which has the game's shape.
 */
function pageOf(name, sources, picture) {
  const listing = sources.map(
    ({ file, text }, index) =>
      `<details name="source"${index === 0 ? " open" : ""}>` +
      `<summary>${escapeHtml(file)} <small>${text.split("\n").length - 1} lines</small></summary>` +
      `<pre tabindex="0">${highlighted(text)}</pre></details>`,
  );
  const openingComment = /^(?:\/\/.*\n)*/.exec(sources[0].text)?.[0] ?? "";
  return fillIn(template("example.html"), {
    title: titleOf(name),
    shape: `${picture.readUInt32BE(16)} / ${picture.readUInt32BE(20)}`,
    game: `${escapePath(name)}/index.html`,
    about: escapeHtml(openingComment.replace(/^\/+ ?/gm, "").trim()).replace(/`([^`]+)`/g, "<code>$1</code>"),
    sources: listing.join("\n"),
  });
}

/** @param {string} name */
const cardOf = (name) =>
  `<a href="${escapePath(name)}.html"><img src="${escapePath(name)}.png" alt="" loading="lazy" />` +
  `<span>${titleOf(name)}</span></a>`;

const [examples, pictures, site, ...names] = process.argv.slice(2);
for (const name of names) {
  const picture = fs.readFileSync(path.join(pictures, `${name}.png`));
  fs.writeFileSync(path.join(site, `${name}.png`), picture);
  fs.writeFileSync(path.join(site, `${name}.html`), pageOf(name, sourcesOf(examples, name), picture));
}
// A game has a folder of its own.
const games = names.filter((name) => !fs.existsSync(path.join(examples, `${name}.cpp`)));
const first = (/** @type {string} */ wanted, /** @type {string[]} */ list) =>
  list
    .toSorted((a, b) => Number(b === wanted) - Number(a === wanted))
    .map(cardOf)
    .join("\n");
const others = names.filter((name) => !games.includes(name));
const page = fillIn(template("gallery.html"), { games: first("platformer", games), others: first("hello", others) });
fs.writeFileSync(path.join(site, "index.html"), page);
fs.writeFileSync(path.join(site, "gallery.css"), template("gallery.css"));
