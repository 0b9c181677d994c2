// Downloads a game and starts it.

import { isOnThisMachine, launchFor } from "./address.js";
import { downloadAll } from "./download.js";
import { plainPath } from "./files.js";
import { causeOf, element, notice, reloadButton, showEnd, showProgress } from "./panel.js";
import { Player } from "./player.js";
import { openImagesIn } from "./images.js";

/**
 * What tools/pack.js puts in the page.
 * @typedef {object} Manifest
 * @property {string} name
 * @property {boolean} packed Whether it is from the zip of `pack_NAME`.
 * @property {string} script The address of Emscripten's runtime.
 * @property {import("./download.js").Wanted} code
 * @property {import("./download.js").Wanted[]} assets
 */

/** @param {Uint8Array<ArrayBuffer> | Error} bytes */
async function compile(bytes) {
  if (bytes instanceof Error) throw bytes;
  return WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`This browser cannot run the game; a newer one may. (${causeOf(error)})`);
  });
}

async function main() {
  showProgress(0);
  /** @type {Manifest} */
  const manifest = JSON.parse(element("manifest").textContent ?? "");
  const launch = launchFor(new URL(location.href), manifest.name);
  const wanted = [...launch.files.map(([path, url]) => ({ path, url })), ...manifest.assets];
  const [runtime, [code, ...results]] = await Promise.all([
    import(new URL(manifest.script, location.href).href).catch(() => {
      throw new Error("game.js: cannot download it, or it is damaged");
    }),
    downloadAll([manifest.code, ...wanted]),
  ]);

  const files = new Map();
  results.forEach((result, index) => {
    if (result instanceof Error) notice(result.message);
    else files.set(plainPath(wanted[index].path), result);
  });
  await Promise.all([...files.values()].map(openImagesIn));
  const packed = manifest.packed || !isOnThisMachine(new URL(location.href));
  const build = { name: manifest.name, code: await compile(code), packed, factory: runtime.default };
  await new Player(build, files).start(launch.flags, launch.replays);
}

main().catch((error) => showEnd(causeOf(error), "", [reloadButton("Try again")]));
