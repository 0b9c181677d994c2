// node bench/web/compare.js [--rounds N] [WORKLOADS...]
// Times gesso's WebAssembly rasterizer against Chromium's software canvas, in one browser, by turns.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { assertSamePicture, builds, makeSite, openBrowser, python, scratch, shared } from "../../tests/web/support.js";
import { timeBrowserCanvas } from "./canvas_player.js";

/** @type {Record<string, number>} The least ratio that passes. */
const targets = { particles: 2, balls: 2, sprites: 2 };

const { values, positionals } = parseArgs({ options: { rounds: { type: "string" } }, allowPositionals: true });
const folder = scratch("workloads");
execFileSync(python, ["-B", path.join(shared, "bench/workloads.py"), folder]);
const all = fs.readdirSync(folder).filter((file) => file.endsWith(".json"));
const names = positionals.length > 0 ? positionals : all.map((file) => path.basename(file, ".json"));
const images = fs.readdirSync(folder).filter((file) => !all.includes(file));

const browser = await openBrowser(["--disable-gpu"]);
console.log(`Chromium ${browser.version()}\nworkload          gesso ms  canvas ms  ratio`);
for (const name of names) {
  const files = [`${name}.json`, ...images].map((file) => [file, fs.readFileSync(path.join(folder, file))]);
  const site = await makeSite(path.join(builds.web, "bench/bench_web"), Object.fromEntries(files));
  let [gesso, canvas] = [Infinity, Infinity];
  for (let round = 0; round < Number(values.rounds ?? 3); ++round) {
    const tab = await browser.open(`${site.url}?play=assets/${name}.json`);
    gesso = Math.min(gesso, Number(await tab.line(/^[\d.]+$/)));
    const peer = await tab.page.evaluate(timeBrowserCanvas, `${site.url}assets/${name}.json`);
    canvas = Math.min(canvas, peer.milliseconds);
    if (round === 0) {
      const expected = path.join(scratch("picture"), `${name}.png`);
      fs.writeFileSync(expected, peer.png, "base64");
      assertSamePicture(expected, await tab.output("last.png"), "--roughly");
    }
    await tab.close();
  }
  site.close();
  const short = canvas / gesso < (targets[name] ?? 0);
  const figures = [gesso, canvas, canvas / gesso].map((figure) => figure.toFixed(2).padStart(9));
  console.log(name.padEnd(16), ...figures, short ? `  short of ${targets[name]}` : "");
  if (short) process.exitCode = 1;
}
await browser.close();
