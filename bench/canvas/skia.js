// node bench/canvas/skia.js [--rounds N] [--survivors] [TRACES...]
// Times gesso against Skia's CPU rasterizer, by turns and on one thread, on the traces or else on bench's own scenes.
// gesso's time includes every Canvas call. Skia's is only its rasterizing: @napi-rs/canvas records the calls first.
// With --survivors, it times that game instead, against Skia on the first trace or else on the particles.

import { createCanvas, loadImage } from "@napi-rs/canvas";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/** @typedef {{ width: number, height: number, images?: Record<string, string>, frames: [string, ...any[]][][] }} Trace */
/** @typedef {import("@napi-rs/canvas").SKRSContext2D} Context */

const bin = fileURLToPath(new URL("../../build/bin", import.meta.url));
/** Out of 255. Two renderers differ at edges; more than this means that one left something out. */
const mostMeanDifference = 6;

/**
 * @param {Context} context
 * @param {Record<string, import("@napi-rs/canvas").Image>} images
 * @param {any} value As a trace writes an argument.
 */
function argument(context, images, value) {
  if (value?.image) return images[value.image];
  if (!value?.stops) return value;
  const made = Reflect.apply(
    value.linear ? context.createLinearGradient : context.createRadialGradient,
    context,
    value.linear ?? value.radial,
  );
  for (const [offset, colour] of value.stops) made.addColorStop(offset, colour);
  return made;
}

/**
 * Gives a function that plays the trace, and returns the milliseconds of a frame's rasterizing and the last picture.
 * @param {string} file
 */
async function skiaPlayer(file) {
  /** @type {Trace} */
  const trace = JSON.parse(fs.readFileSync(file, "utf8"));
  /** @type {Record<string, import("@napi-rs/canvas").Image>} */
  const images = {};
  for (const [name, source] of Object.entries(trace.images ?? {})) {
    images[name] = await loadImage(source.startsWith("data:") ? source : path.join(path.dirname(file), source));
  }
  const context = createCanvas(trace.width, trace.height).getContext("2d");
  return () => {
    let milliseconds = 0;
    for (const calls of trace.frames) {
      for (const [name, ...written] of calls) {
        const values = written.map((value) => argument(context, images, value));
        if (name.endsWith("=")) Reflect.set(context, name.slice(0, -1), values[0]);
        else Reflect.apply(Reflect.get(context, name), context, values);
      }
      const [start, usage] = [performance.now(), process.cpuUsage()];
      context.getImageData(0, 0, 1, 1); // Makes it draw now.
      const { user, system } = process.cpuUsage(usage);
      // The clock also counts other programs, and processor time Node's other threads.
      milliseconds += Math.min(performance.now() - start, (user + system) / 1000);
    }
    return { milliseconds: milliseconds / trace.frames.length, context };
  };
}

/**
 * @param {Context} context
 * @param {string} png
 */
async function meanDifference(context, png) {
  const { width, height } = context.canvas;
  const other = createCanvas(width, height).getContext("2d");
  other.drawImage(await loadImage(png), 0, 0);
  const [a, b] = [context, other].map((each) => each.getImageData(0, 0, width, height).data);
  return a.reduce((sum, byte, index) => sum + Math.abs(byte - b[index]), 0) / a.length;
}

/**
 * @param {string[]} traces
 * @param {number} rounds
 * @param {string} picture A file to write.
 */
async function compare(traces, rounds, picture) {
  console.log("scene             gesso ms   Skia ms     ratio");
  let logarithms = 0;
  for (const file of traces) {
    const playSkia = await skiaPlayer(file);
    execFileSync(path.join(bin, "gesso"), ["render", "-o", picture, "--", file]);
    if ((await meanDifference(playSkia().context, picture)) > mostMeanDifference) {
      throw new Error(`${file}: the two pictures differ, so their times cannot be compared`);
    }
    let [gesso, skia] = [Infinity, Infinity];
    for (let round = 0; round < rounds; ++round) {
      const timed = execFileSync(path.join(bin, "gesso"), ["bench", "--threads", "1", "--json", "--", file]);
      gesso = Math.min(gesso, JSON.parse(String(timed)).ms_per_frame);
      for (let pass = 0; pass < 3; ++pass) skia = Math.min(skia, playSkia().milliseconds);
    }
    logarithms += Math.log(skia / gesso);
    const figures = [gesso, skia, skia / gesso].map((figure) => figure.toFixed(2).padStart(9));
    console.log(path.basename(file, ".json").padEnd(16), ...figures);
  }
  console.log(
    "geometric mean".padEnd(36),
    Math.exp(logarithms / traces.length)
      .toFixed(2)
      .padStart(9),
  );
}

/**
 * Fails unless a step and a frame of the game take at most half of Skia's time for a frame of the trace.
 * @param {string} trace
 * @param {number} rounds
 */
async function compareSurvivors(trace, rounds) {
  const playSkia = await skiaPlayer(trace);
  const games = [2, 4].map((players) => ({ players, step: Infinity, draw: Infinity, inView: 0 }));
  let skia = Infinity;
  for (let round = 0; round < rounds; ++round) {
    for (const best of games) {
      const timed = JSON.parse(String(execFileSync(path.join(bin, "bench_survivors"), [String(best.players)])));
      if (timed.step + timed.draw < best.step + best.draw) Object.assign(best, timed);
      for (let pass = 0; pass < 3; ++pass) skia = Math.min(skia, playSkia().milliseconds);
    }
  }
  console.log("players   in view   step ms   draw ms   Skia ms     ratio (at most 0.5)");
  for (const { players, step, draw, inView } of games) {
    const ratio = (step + draw) / skia;
    const figures = [step, draw, skia, ratio].map((figure) => figure.toFixed(2).padStart(9));
    console.log(String(players).padEnd(7), String(inView).padStart(9), ...figures);
    if (!(ratio <= 0.5)) process.exitCode = 1;
  }
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string" }, survivors: { type: "boolean" } },
  allowPositionals: true,
});
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gesso-skia-"));
try {
  const rounds = Number(values.rounds ?? 3);
  if (!(rounds >= 1)) throw new Error("--rounds takes a number, 1 or more");
  if (positionals.length === 0) execFileSync(path.join(bin, "bench_traces"), [folder]);
  const own = fs.readdirSync(folder).map((name) => path.join(folder, name));
  if (values.survivors) await compareSurvivors(positionals[0] ?? path.join(folder, "particles.json"), rounds);
  else await compare([...positionals, ...own], rounds, path.join(folder, "picture.png"));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  fs.rmSync(folder, { recursive: true });
}
