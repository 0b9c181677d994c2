// node gallery.js EXAMPLES SITE NAMES...
// Writes a page for each example, where it plays beside its source, into the folder that holds their builds.

import fs from "node:fs";
import path from "node:path";
import { escapeHtml, escapePath, fillIn } from "../../src/platform/web/tools/html.js";

const front = "platformer";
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

/**
 * @param {string} examples
 * @param {string} name
 * @param {string[]} names
 */
function pageOf(examples, name, names) {
  const sources = sourcesOf(examples, name);
  const link = (/** @type {string} */ each) =>
    `<a href="${escapePath(each)}.html"${each === name ? ' aria-current="page"' : ""}>${escapeHtml(each)}</a>`;
  const listing = sources.map(({ file, text }) => `<h2>${escapeHtml(file)}</h2>\n<pre>${highlighted(text)}</pre>`);
  const openingComment = /^(?:\/\/.*\n)*/.exec(sources[0].text)?.[0] ?? "";
  return fillIn(fs.readFileSync(new URL("gallery.html", import.meta.url), "utf8"), {
    name: escapeHtml(name),
    game: `${escapePath(name)}/index.html`,
    about: escapeHtml(openingComment.replace(/^\/+ ?/gm, "").trim()).replace(/`([^`]+)`/g, "<code>$1</code>"),
    links: names.map(link).join("\n"),
    sources: listing.join("\n"),
  });
}

const [examples, site, ...names] = process.argv.slice(2);
for (const name of names) fs.writeFileSync(path.join(site, `${name}.html`), pageOf(examples, name, names));
fs.copyFileSync(path.join(site, `${names.includes(front) ? front : names[0]}.html`), path.join(site, "index.html"));
fs.copyFileSync(new URL("gallery.css", import.meta.url), path.join(site, "gallery.css"));
