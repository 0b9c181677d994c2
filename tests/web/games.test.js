// The full games, played with real key events, and their recordings carried between the browser and the native build.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../../tools/web/server.js";
import { builds, listenToSpeakers, openBrowser, root, runNative, scratch } from "./support.js";

const site = await serve(path.join(builds.web, "bin"));
const browser = await openBrowser();
after(() => (site.close(), browser.close()));

const small = { viewport: { width: 400, height: 300 } };

/** Each key is held for so many frames. @type {Record<string, { flags: string, keys: [string, number][] }>} */
const plays = {
  platformer: {
    flags: "seed=5&level=1",
    keys: [
      ["KeyX", 30],
      ["ArrowRight", 60],
      ["Space", 20],
      ["ArrowRight", 40],
      ["ArrowLeft", 10],
    ],
  },
  pinball: {
    flags: "seed=5",
    keys: [
      ["Space", 5],
      ["KeyX", 30],
      ["Space", 60],
      ["ArrowLeft", 40],
      ["ArrowRight", 40],
      ["ArrowUp", 10],
    ],
  },
  survivors: {
    flags: "seed=5&players=1",
    keys: [
      ["ArrowLeft", 50],
      ["Enter", 10],
      ["ArrowDown", 40],
      ["ArrowRight", 50],
      ["ArrowUp", 40],
    ],
  },
};

/** @param {string} game */
const nativeFlags = (game) => plays[game].flags.split("&").map((flag) => `--${flag}`);

/**
 * The state at the end of a recording, as the native build replays it. It fails if any hash differs.
 * @param {string} game
 * @param {string} recording
 */
function endOf(game, recording) {
  const dump = path.join(scratch("native"), "state.txt");
  runNative(`bin/${game}`, "--replay", recording, "--fps=1", "--dump", dump);
  return fs.readFileSync(dump, "utf8");
}

/**
 * Fails unless the recording replays natively, to another end than a run with no input. Returns its length in steps.
 * @param {string} game
 * @param {string} recording
 */
function assertPlayed(game, recording) {
  const steps = Number(/\d+/.exec(runNative(`bin/${game}`, "--replay", recording, "--check"))?.[0]);
  const idle = path.join(scratch("native"), "idle.replay");
  runNative(`bin/${game}`, ...nativeFlags(game), `--steps=${steps}`, "--fps=1", "--record", idle);
  assert.notEqual(endOf(game, recording), endOf(game, idle), "the player changed nothing");
  return steps;
}

for (const [game, { flags, keys }] of Object.entries(plays)) {
  test(`${game}, played and heard in Chromium, replays natively`, async () => {
    const tab = await browser.open(`${site.url}${game}/?${flags}`, {
      ...small,
      prepare: (page) => page.addInitScript(listenToSpeakers),
    });
    await tab.playing();
    for (const [key, frames] of keys) {
      await tab.page.keyboard.down(key);
      await tab.frames(frames);
      await tab.page.keyboard.up(key);
    }
    await tab.line(/^heard \d+ Hz$/);
    const recording = await tab.download("#save-recording");
    await tab.close();

    const steps = assertPlayed(game, recording);
    assert.ok(steps >= 100, `${steps} steps`);
  });

  test(`a minute of ${game}, recorded natively, replays in Chromium`, async (context) => {
    const folder = scratch("native");
    const [script, recording] = [path.join(folder, "keys.txt"), path.join(folder, "a.replay")];
    const lines = [];
    for (let step = 0, turn = 0; step < 3600; ++turn) {
      const [key, frames] = keys[turn % keys.length];
      lines.push(`${step} down ${key}`, `${(step += frames + (turn % 7))} up ${key}`);
    }
    fs.writeFileSync(script, lines.join("\n"));
    const hash = runNative(
      `bin/${game}`,
      ...nativeFlags(game),
      "--steps=3600",
      "--fps=1",
      "--input",
      script,
      "--record",
      recording,
      "--hash",
    );

    fs.cpSync(path.join(builds.web, "bin", game), folder, { recursive: true });
    const host = await serve(folder);
    context.after(host.close);
    const tab = await browser.open(`${host.url}?replay=a.replay&fps=1&hash&dump=a.txt`);
    assert.equal(fs.readFileSync(await tab.output("a.txt"), "utf8"), endOf(game, recording));
    await tab.line(hash);
    await tab.close();
  });

  test(`${game} is played on a touch screen`, async () => {
    const tab = await browser.open(`${site.url}${game}/?${flags}`, { ...small, hasTouch: true, isMobile: true });
    await tab.playing();
    const buttons = await tab.page.locator("[data-action]").all();
    assert.ok(buttons.length >= 4);
    await tab.frames(30);
    for (const button of buttons) {
      await button.tap();
      await tab.frames(5);
    }
    const recording = await tab.download("#save-recording");
    await tab.close(); // A button that names no action would have been reported.
    assertPlayed(game, recording);
  });
}

test("the committed night of survivors replays in Chromium", async (context) => {
  const folder = scratch("night");
  const recording = path.join(root, "tests/survivors/whole_night.replay");
  const hash = runNative("bin/survivors", "--replay", recording, "--fps=1", "--scale=0.25", "--hash");
  fs.cpSync(path.join(builds.web, "bin/survivors"), folder, { recursive: true });
  fs.copyFileSync(recording, path.join(folder, "a.replay"));
  const host = await serve(folder);
  context.after(host.close);
  const tab = await browser.open(`${host.url}?replay=a.replay&fps=1&scale=0.25&hash`);
  assert.equal(await tab.line(/^[0-9a-f]{16}$/), hash);
  await tab.close();
});

test("the platformer finds its save after a reload", async () => {
  const tab = await browser.open(`${site.url}platformer/`, small);
  await tab.playing();
  await tab.frames(60);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) {
    await tab.page.keyboard.press(key);
    await tab.frames(5);
  }
  await tab.page.waitForFunction(() => localStorage.length > 0);
  await tab.page.goto(`${site.url}platformer/?steps=1&dump=a.txt`);
  assert.match(fs.readFileSync(await tab.output("a.txt"), "utf8"), /settings\.language\W+1$/m);
  await tab.close();
});
