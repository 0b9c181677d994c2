// The browser build reads files and draws text in other ways than the native one. The pictures must agree.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { assertSamePicture, builds, makeSite, openBrowser, runNative, scratch, shared } from "./support.js";

const browser = await openBrowser();
after(() => browser.close());

/** @param {string} folder */
function contentsOf(folder) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

/**
 * Runs in the page. The mean and the largest difference between a PNG and one that the program wrote.
 * @param {string[]} pictures The first in base64, and the name of the second.
 */
async function differences([base64, name]) {
  const pixelsAt = async (/** @type {string} */ url) => {
    const bitmap = await createImageBitmap(await (await fetch(url)).blob());
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true })
    );
    context.fillStyle = "#789";
    context.fillRect(0, 0, bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
  };
  const expected = await pixelsAt(`data:image/png;base64,${base64}`);
  const actual = await pixelsAt(document.querySelector(`a[download="${name}"]`)?.getAttribute("href") ?? "");
  if (expected.length !== actual.length) return { mean: 255, largest: 255 };
  let [sum, largest] = [0, 0];
  for (let i = 0; i < actual.length; ++i) {
    sum += Math.abs(actual[i] - expected[i]);
    largest = Math.max(largest, Math.abs(actual[i] - expected[i]));
  }
  return { mean: sum / actual.length, largest };
}

/**
 * Renders files both ways. Returns the browser's error messages.
 * @param {Record<string, Uint8Array>} files
 * @param {string[]} names
 * @param {(name: string) => "exact" | "lossy" | "text"} rule
 */
async function compareRenders(files, names, rule) {
  assert.ok(names.length > 0);
  const list = names.map((name) => `assets/${name}\n`).join("");
  const site = await makeSite(path.join(builds.web, "tests/web_render"), { ...files, "list.txt": list });
  try {
    const tab = await browser.open(site.url);
    assert.equal(await tab.ending(), "");
    for (const [index, name] of names.entries()) {
      if (tab.lines.some((line) => line.startsWith(`assets/${name}:`))) continue;
      const expected = path.join(scratch("native"), `${path.basename(name)}.png`);
      execFileSync(path.join(builds.native, "bin/gesso"), ["render", path.join(site.assets, name), "-o", expected]);
      if (rule(name) === "text") {
        assertSamePicture(expected, await tab.output(`${index}.png`), "--text");
        continue;
      }
      const { mean, largest } = await tab.page.evaluate(differences, [
        fs.readFileSync(expected, "base64"),
        `${index}.png`,
      ]);
      assert.ok(rule(name) === "lossy" ? mean < 1 : largest <= 1, `${name}: mean ${mean}, largest ${largest}`);
    }
    await tab.page.context().close();
    return tab.lines;
  } finally {
    site.close();
  }
}

test("images decode as they do natively", async () => {
  const files = contentsOf(path.join(shared, "files/images"));
  const names = Object.keys(files).filter((name) => !/expected|\.txt$/.test(name));
  const lossy = (/** @type {string} */ name) => files[name][0] === 0xff || name.includes("lossy");
  assert.deepEqual(await compareRenders(files, names, (name) => (lossy(name) ? "lossy" : "exact")), []);
});

test("colour profiles apply as they do natively", async () => {
  const files = { "p3.png": fs.readFileSync(path.join(shared, "cases/files/png-display-p3/picture.png")) };
  assert.deepEqual(await compareRenders(files, ["p3.png"], () => "lossy"), []);
});

test("sounds of every format last as long as they do natively", async (context) => {
  const folder = scratch("sounds");
  const codecs = { "a.mp3": "libmp3lame", "a.flac": "flac", "a.ogg": "libvorbis", "a.wav": "pcm_s24le" };
  for (const [name, codec] of Object.entries(codecs)) {
    execFileSync("ffmpeg", [..."-v error -f lavfi -i sine=d=0.7 -c:a".split(" "), codec, path.join(folder, name)]);
  }
  const site = await makeSite(path.join(builds.web, "tests/web_probe"), contentsOf(folder));
  context.after(site.close);
  for (const name of Object.keys(codecs)) {
    const line = runNative("tests/web_probe", "--steps=0", `--sound=${site.assets}/${name}`);
    assert.equal(line, "lasts 0.700000 and 0.700000");
    const tab = await browser.open(`${site.url}?headless&steps=0&sound=assets/${name}`);
    assert.equal(await tab.line(/^lasts|^assets/), line);
    await tab.close();
  }
});

test("maps and sheets draw as they do natively", async () => {
  const files = contentsOf(path.join(shared, "files"));
  const names = Object.keys(files).filter((name) => /\.tm[xj]$|^sheets.*\.json$/.test(name));
  const wanted = Object.fromEntries(Object.entries(files).filter(([name]) => /^(tiled|sheets)/.test(name)));
  const errors = await compareRenders(wanted, names, (name) => (files[name].includes("<text") ? "text" : "exact"));
  assert.ok(names.some((name) => /compression\W+zstd/.test(String(files[name]))));
  assert.deepEqual(errors, []);
});

test("real libraries' scenes draw as they do natively", async () => {
  const files = contentsOf(path.join(shared, "canvas/scenes"));
  const names = Object.keys(files).filter((name) => name.endsWith(".json.gz"));
  const hasText = (/** @type {string} */ name) => name.replace(".json.gz", ".text.png") in files;
  const traces = Object.fromEntries(names.map((name) => [name, files[name]]));
  assert.deepEqual(await compareRenders(traces, names, (name) => (hasText(name) ? "text" : "exact")), []);
});

test("damaged files are refused by name and cause", async () => {
  const cut = (/** @type {string} */ name) => fs.readFileSync(path.join(shared, name)).subarray(0, 60);
  const files = {
    "a.png": cut("files/images/made/lossy.expected.png"),
    "a.webp": cut("files/images/made/lossy.webp"),
    "a.json.gz": cut("canvas/scenes/shadows.json.gz"),
    "a.tmx": Buffer.from("<map>\n<layer>\n</map>"),
  };
  const errors = await compareRenders(files, Object.keys(files), () => "exact");
  const causes = [
    /a.png: .*ends early/,
    /a.webp: .*ends early/,
    /a.json.gz: .*gzip data ends early/,
    /a.tmx: line 3: is not valid XML/,
  ];
  assert.equal(errors.length, causes.length);
  causes.forEach((cause, index) => assert.match(errors[index], cause));
});

/** @param {string} family */
const fontFile = (family) => fs.readFileSync(execFileSync("fc-match", ["-f", "%{file}", family], { encoding: "utf8" }));

test("text is taken apart, and paths morph, as they do natively", async (context) => {
  const site = await makeSite(path.join(builds.web, "tests/web_probe"));
  context.after(site.close);
  const expected = path.join(scratch("native"), "shapes.png");
  const morph = runNative("tests/web_probe", "--steps=1", "--scale=2", "--shapes", "--screenshot", expected);
  const tab = await browser.open(`${site.url}?headless&steps=1&scale=2&shapes&screenshot=shapes.png`);
  await tab.line("shapes A/0 V/0 A/0 T/0 A/0 R/0 fi/1 n/1 d/2 é/2 j/2 à/2 你/3 好/4 ，/4 世/5 🙂/6");
  await tab.line("shapes T/0 o/0 س/1 لا/1 م/1 ب/2 ا/2 ل/2 ع/2 ا/2 ل/2 م/2 1/3 2/3 ש/4 ל/4 ו/4 ם/4 🎮/5");
  assert.match(morph, /^morph \d+$/);
  await tab.line(morph);
  assertSamePicture(expected, await tab.output("shapes.png"), "--text");
  await tab.close();
});

test("scripts, emoji, strokes, wrapping and a game's own fonts look as they do natively", async (context) => {
  const fonts = { "own.ttf": fontFile("DejaVu Serif"), "many.ttc": fontFile("WenQuanYi Micro Hei") };
  // A name that no installed font has, so that only the file can supply it. Fonts have it in one byte and in two.
  const renamed = fonts["own.ttf"].toString("latin1").replace(/D(\0?)e\1j\1a/g, "M$1i$1n$1e");
  const overlaps = Buffer.from(fonts["own.ttf"]);
  overlaps.writeUInt32BE(overlaps.length - overlaps.readUInt32BE(20), 24); // Its first table runs to the end.
  const site = await makeSite(path.join(builds.web, "tests/web_probe"), {
    ...fonts,
    "own.ttf": Buffer.from(renamed, "latin1"),
    "overlaps.ttf": overlaps,
    "cut.ttf": fonts["own.ttf"].subarray(0, 5000),
  });
  context.after(site.close);
  const expected = path.join(scratch("native"), "text.png");
  runNative("tests/web_probe", "--steps=1", "--scale=2", `--font=${site.assets}/own.ttf`, "--screenshot", expected);
  const tab = await browser.open(`${site.url}?headless&steps=1&scale=2&font=assets/own.ttf&screenshot=text.png`);
  await tab.line("font MineVu Serif");
  assertSamePicture(expected, await tab.output("text.png"), "--text");

  for (const [query, line] of [
    ["many.ttc&index=1", "font WenQuanYi Micro Hei Mono"],
    ["many.ttc&index=2", "assets/many.ttc: has no font 2; the last is 1"],
    ["overlaps.ttf", "assets/overlaps.ttf: is damaged: its tables overlap"],
    ["cut.ttf", "assets/cut.ttf: ends early, at byte 5000"],
  ]) {
    await tab.page.goto(`${site.url}?headless&steps=1&font=assets/${query}`);
    await tab.line(line);
  }
  await tab.close();
});
