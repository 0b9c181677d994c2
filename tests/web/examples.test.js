// What every example must do in a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { serve } from "../../tools/web/server.js";
import {
  assertSamePicture,
  builds,
  imitatedGpu,
  openBrowser,
  root,
  runNative,
  scratch,
  shadedExamples,
} from "./support.js";

const bin = path.join(builds.web, "bin");
const sources = fs.readdirSync(path.join(root, "examples"), { recursive: true, encoding: "utf8" });
const names = new Set(sources.filter((file) => file.endsWith(".cpp")).map((file) => file.split(/[./]/)[0]));
const site = await serve(bin);
const browser = await openBrowser();
const browserWithGpu = await openBrowser(imitatedGpu);
const browserFor = (/** @type {string} */ name) => (shadedExamples.includes(name) ? browserWithGpu : browser);
after(() => (site.close(), browser.close(), browserWithGpu.close()));

// Another compiler builds the page, so input that reaches more of a game shows where it leans on one.
const playedSteps = 600;
const input = path.join(scratch("input"), "input.txt");
const keys = "Enter ArrowRight Space MouseLeft ArrowDown Digit2 ArrowLeft KeyX ArrowUp".split(" ");
for (let step = 5, turn = 0; step < playedSteps; step += 17, ++turn) {
  const key = keys[turn % keys.length];
  const place = `${(turn * 137) % 640} ${(turn * 89) % 360}`;
  fs.appendFileSync(input, `${step} move ${place}\n${step} down ${key}\n${step + 3 + ((turn * 11) % 40)} up ${key}\n`);
}

for (const name of names) {
  test(`${name} gives the native picture, the native hash with and without input, and plays`, async () => {
    const expected = path.join(scratch("native"), `${name}.png`);
    const hash = runNative(`bin/${name}`, "--steps=120", "--seed=3", "--fps=10", "--hash", "--screenshot", expected);
    const tab = await browserFor(name).open(`${site.url}${name}/?steps=120&seed=3&fps=10&hash&screenshot=a.png`);
    assert.equal(await tab.line(/^[0-9a-f]{16}$/), hash);
    assertSamePicture(expected, await tab.output("a.png"), "--text");

    const flags = [`steps=${playedSteps}`, "seed=4", "fps=1", "scale=0.25", "hash"];
    const played = runNative(`bin/${name}`, ...flags.map((flag) => `--${flag}`), "--input", input);
    await tab.page.route("**/input.txt", (route) => route.fulfill({ path: input }));
    await tab.page.goto(`${site.url}${name}/?${flags.join("&")}&input=input.txt`);
    assert.equal(await tab.line(/^[0-9a-f]{16}$/), played);

    await tab.page.goto(`${site.url}${name}/index.html`);
    await tab.playing();
    await tab.page.mouse.click(320, 200);
    await tab.frames(5);
    await tab.close();
  });
}

test("the page shows the picture that the native build draws", async () => {
  const [expected, actual] = ["native", "page"].map((name) => path.join(scratch(name), "hello.png"));
  runNative("bin/hello", "--steps=30", "--screenshot", expected);
  const tab = await browser.open(`${site.url}hello/?from=30&steps=30&renderer=cpu`);
  await tab.ending();
  await tab.page.screenshot({ path: actual, style: "#panel { display: none }" });
  assertSamePicture(expected, actual, "--text");
  await tab.close();
});

test("only a game with a shader holds the code that runs shaders", () => {
  const holdsIt = (/** @type {string} */ name) =>
    fs.readFileSync(path.join(bin, name, "game.wasm")).includes("gessoFrame");
  assert.deepEqual(["hello", "crt", "shaders"].map(holdsIt), [false, true, true]);
});

for (const [name, kilobytes, counted] of /** @type {const} */ ([
  ["hello", 300, /./],
  ["platformer", 750, /^(?!assets)/],
])) {
  test(`${name} is at most ${kilobytes} KB gzipped`, (context) => {
    const files = fs.readdirSync(path.join(bin, name), { recursive: true, encoding: "utf8" });
    const paths = files.filter((file) => counted.test(file)).map((file) => path.join(bin, name, file));
    const sizes = paths
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => gzipSync(fs.readFileSync(file)).length);
    const total = sizes.reduce((sum, size) => sum + size);
    context.diagnostic(`${total} bytes`);
    assert.ok(total <= kilobytes * 1000, `${total} bytes`);
  });
}
