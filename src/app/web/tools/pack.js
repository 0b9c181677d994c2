// node pack.js NAME FOLDER [ASSETS [PARTS...]]
// Makes FOLDER, which holds game.js and game.wasm, into a site. With PARTS, only those parts of ASSETS are copied.
// If GESSO_MINIFY_WITH names Emscripten's folder, the page's modules become one, through the minifier that it comes with.

import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { escapeHtml, escapePath, fillIn } from "./html.js";

const pageFolder = fileURLToPath(new URL("../page", import.meta.url));
const emscripten = process.env.GESSO_MINIFY_WITH ?? "";
const maxAssetBytes = 2 ** 30;

/**
 * The files at or below `start`, less hidden ones, which some hosts refuse to serve.
 * @param {string} start
 * @returns {string[]}
 */
function filesIn(start) {
  if (!fs.existsSync(start) && fs.lstatSync(start)) {
    console.warn(`${start} is left out: it is a link that leads nowhere`);
    return [];
  }
  if (!fs.statSync(start).isDirectory()) return [start];
  const names = fs.readdirSync(start).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => filesIn(path.join(start, name)));
}

/**
 * Its address changes with its contents, which keeps a cache from mixing two releases.
 * @param {string} folder
 * @param {string} name
 */
function describe(folder, name) {
  const bytes = fs.readFileSync(path.join(folder, name));
  const version = createHash("sha256").update(bytes).digest("hex").slice(0, 8);
  return { path: name, url: `${escapePath(name)}?v=${version}`, size: bytes.length };
}

/**
 * Returns the names of the copies, as the game will ask for them.
 * @param {string} folder
 * @param {string} assets
 * @param {string[]} parts
 */
function copyAssets(folder, assets, parts) {
  const copy = path.join(folder, path.basename(assets));
  if (!path.relative(copy, assets).startsWith("..") || !path.relative(assets, copy).startsWith("..")) {
    throw new Error(`${assets}: the game would be built among its own assets; use another build folder`);
  }
  const files = (parts.length > 0 ? parts : ["."]).flatMap((part) => filesIn(path.join(assets, part)));
  if (files.reduce((sum, file) => sum + fs.statSync(file).size, 0) > maxAssetBytes) {
    throw new Error(`${assets}: is over the limit of 1 GiB, all of which a browser would have to hold`);
  }
  fs.rmSync(copy, { recursive: true, force: true });
  return files.map((file) => {
    const name = path.relative(path.dirname(assets), file).split(path.sep).join("/");
    fs.cpSync(file, path.join(folder, name), { dereference: true });
    return name;
  });
}

/**
 * The text of a module after that of all that it imports, less the imports. No two modules declare the same name.
 * @param {string} name
 * @param {Set<string>} joined
 * @returns {string}
 */
function joinModules(name, joined = new Set()) {
  if (joined.has(name)) return "";
  joined.add(name);
  return fs
    .readFileSync(path.join(pageFolder, name), "utf8")
    .replaceAll(/^export /gm, "")
    .replaceAll(/^import {[^}]*} from "\.\/(.*)";/gm, (_, imported) => joinModules(imported, joined));
}

/**
 * @param {string} source
 * @param {string} emscripten
 * @returns {Promise<string>}
 */
async function minified(source, emscripten) {
  const { minify } = createRequire(path.join(emscripten, "package.json"))("terser");
  return (await minify(source, { module: true, compress: { passes: 2 } })).code;
}

/**
 * Copies the page's modules, and returns their addresses. Their folder's name changes with their contents.
 * @param {string} folder
 */
async function copyModules(folder) {
  const names = fs.readdirSync(pageFolder).filter((name) => name.endsWith(".js"));
  const hash = createHash("sha256").update(emscripten);
  for (const name of names) hash.update(fs.readFileSync(path.join(pageFolder, name)));
  const copy = `page-${hash.digest("hex").slice(0, 8)}`;
  const urls = (emscripten ? ["main.js"] : names).map((name) => `${copy}/${name}`);
  if (urls.every((url) => fs.existsSync(path.join(folder, url)))) return urls;
  for (const old of fs.readdirSync(folder).filter((name) => /^page-[0-9a-f]{8}$/.test(name))) {
    fs.rmSync(path.join(folder, old), { recursive: true });
  }
  fs.mkdirSync(path.join(folder, copy));
  if (emscripten) fs.writeFileSync(path.join(folder, urls[0]), await minified(joinModules("main.js"), emscripten));
  else for (const name of names) fs.copyFileSync(path.join(pageFolder, name), path.join(folder, copy, name));
  return urls;
}

/**
 * Emscripten leaves the long names in its own script.
 * @param {string} file
 */
async function minifyGlue(file) {
  const source = fs.readFileSync(file, "utf8");
  if (emscripten && source.includes("wasmExports")) fs.writeFileSync(file, await minified(source, emscripten));
}

/** @param {string[]} args */
async function pack([name, folder, assets, ...parts]) {
  if (!fs.existsSync(path.join(folder, "game.wasm"))) return; // It runs again after the link.
  const modules = await copyModules(folder);
  await minifyGlue(path.join(folder, "game.js"));
  const style = fs.readFileSync(path.join(pageFolder, "page.css"), "utf8");
  fs.writeFileSync(path.join(folder, "page.css"), emscripten ? style.replaceAll(/\/\*.*?\*\/|\n\s*/gs, "") : style);
  const manifest = {
    name,
    packed: false,
    script: describe(folder, "game.js").url,
    code: describe(folder, "game.wasm"),
    assets: (assets ? copyAssets(folder, assets, parts) : []).map((each) => describe(folder, each)),
  };
  const page = fillIn(fs.readFileSync(path.join(pageFolder, "index.html"), "utf8"), {
    title: escapeHtml(name),
    script: modules.find((url) => url.endsWith("/main.js")) ?? "",
    preloads: modules.map((url) => `<link rel="modulepreload" href="${url}" />`).join(""),
    style: describe(folder, "page.css").url,
    manifest: JSON.stringify(manifest).replaceAll("<", "\\u003c"),
  });
  fs.writeFileSync(path.join(folder, "index.html"), page);
}

try {
  await pack(process.argv.slice(2));
} catch (error) {
  console.error(`gesso: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
