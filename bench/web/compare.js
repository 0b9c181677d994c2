// node bench/web/compare.js [--rounds N] [WORKLOADS...]
// Times gesso's WebAssembly rasterizer against Chromium's software canvas, in one page, by turns. Both draw on the
// page's thread, and each figure is that thread's CPU time in the best round, so other work on the machine hardly counts.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { assertSamePicture, builds, makeSite, openBrowser, python, scratch, shared } from "../../tests/web/support.js";
import { loadOnBrowserCanvas } from "./canvas_player.js";

/** @type {Record<string, number>} The least ratio that passes. */
const targets = { particles: 2, balls: 2, sprites: 2 };
/** A round lasts at least this long, beside which the call into the page costs little. */
const roundMilliseconds = 80;

/**
 * The least milliseconds that a pass of each player takes.
 * @param {import("playwright-core").Page} page
 * @param {string[]} players Functions of the page.
 * @param {number} rounds
 */
async function timePasses(page, players, rounds) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const threadTime = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find((metric) => metric.name === "ThreadTime")?.value);
  };
  const best = players.map(() => Infinity);
  for (let round = 0; round < rounds; ++round) {
    for (const [index, player] of players.entries()) {
      const passes = Math.max(1, Math.ceil(roundMilliseconds / best[index]));
      const start = await threadTime();
      const { exceptionDetails } = await session.send("Runtime.evaluate", { expression: `${player}(${passes})` });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
      best[index] = Math.min(best[index], ((await threadTime()) - start) / passes);
    }
  }
  return best;
}

const { values, positionals } = parseArgs({ options: { rounds: { type: "string" } }, allowPositionals: true });
const rounds = Number(values.rounds ?? 15);
const folder = scratch("workloads");
execFileSync(python, ["-B", path.join(shared, "bench/workloads.py"), folder]);
const files = fs.readdirSync(folder);
const all = files.filter((file) => file.endsWith(".json")).map((file) => path.basename(file, ".json"));
const images = files.filter((file) => !file.endsWith(".json"));
if (!(rounds >= 1) || positionals.some((name) => !all.includes(name))) {
  console.error(`usage: node bench/web/compare.js [--rounds N] [WORKLOADS...]\nworkloads: ${all.join(" ")}`);
  process.exit(2);
}

const browser = await openBrowser();
console.log(`Chromium ${browser.version()}\nworkload          gesso ms canvas ms     ratio`);
for (const name of positionals.length > 0 ? positionals : all) {
  const assets = [`${name}.json`, ...images].map((file) => [file, fs.readFileSync(path.join(folder, file))]);
  const site = await makeSite(path.join(builds.web, "bench/bench_web"), Object.fromEntries(assets));
  const tab = await browser.open(`${site.url}?play=assets/${name}.json`);
  const actual = await tab.output("last.png");
  const { frames, png } = await tab.page.evaluate(loadOnBrowserCanvas, `${site.url}assets/${name}.json`);
  const expected = path.join(scratch("picture"), `${name}.png`);
  fs.writeFileSync(expected, png, "base64");
  assertSamePicture(expected, actual, "--roughly");

  const [gesso, canvas] = await timePasses(tab.page, ["playGesso", "playCanvas"], rounds);
  await tab.close();
  site.close();
  const enough = canvas / gesso >= (targets[name] ?? 0);
  const figures = [gesso / frames, canvas / frames, canvas / gesso].map((figure) => figure.toFixed(2).padStart(9));
  console.log(name.padEnd(16), ...figures, enough ? "" : `  short of ${targets[name]}`);
  if (!enough) process.exitCode = 1;
}
await browser.close();
