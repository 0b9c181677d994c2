// Matches between a page and a native game, through a real relay.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../../tools/web/server.js";
import { builds, eventually, openBrowser, runNative, scratch } from "./support.js";

const site = await serve(path.join(builds.web, "bin"));
const browser = await openBrowser();
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];
after(() => (site.close(), browser.close(), children.forEach((child) => child.kill("SIGKILL"))));

const small = { viewport: { width: 320, height: 180 } };

/**
 * Starts a program of the native build.
 * @param {string} name
 * @param {string[]} flags
 */
function start(name, ...flags) {
  const child = spawn(path.join(builds.native, "bin", name), flags, { stdio: ["ignore", "pipe", "inherit"] });
  children.push(child);
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  return {
    child,
    closed: once(child, "close"),
    /** @param {number} index */
    line: (index) => eventually(() => output.split("\n").slice(0, -1)[index]),
  };
}

async function startRelay() {
  const { child, line } = start("gesso", "relay", "--port", "0");
  return { child, address: (await line(0)).split(" ").at(-1) ?? "" };
}

/**
 * A script that steers and whirls to its last step.
 * @param {number} steps
 */
function busyScript(steps) {
  const actions = ["left", "up", "whirl", "right", "down"];
  const lines = [];
  for (let step = 0; step < steps; step += 13) {
    lines.push(`${step} down ${actions[step % 5]}`, `${step + 30} up ${actions[step % 5]}`);
  }
  const file = path.join(scratch("script"), "input.txt");
  fs.writeFileSync(file, lines.join("\n"));
  return file;
}

test("a native duel and one in Chromium play a minute with equal hashes, and the match replays", async () => {
  const steps = 3600;
  const { address } = await startRelay();
  const recording = path.join(scratch("match"), "host.replay");
  const flags = [`--steps=${steps}`, "--hash", "--input", busyScript(steps), "--record", recording];
  const host = start("duel", "--headless", "--host", address, ...flags);
  const code = (await host.line(0)).replace("room ", "");
  const tab = await (await browser.open(`${site.url}duel/?join=${code}&steps=${steps}&hash`, small)).playing();
  const keys = ["ArrowLeft", "KeyW", "Space", "ArrowRight", "KeyS"];
  for (let count = 0; host.child.exitCode === null; ++count) {
    await tab.page.keyboard.press(keys[count % keys.length], { delay: 200 });
  }
  const hash = await host.line(1);
  assert.deepEqual(await host.closed, [0, null]);
  await tab.line(hash);
  const fromPage = await tab.output("duel.replay");
  await tab.close();
  for (const file of [recording, fromPage])
    assert.equal(runNative("bin/duel", "--fps=1", "--hash", "--replay", file), hash);
});

test("a page hosts, its invitation is a link, and a killed relay leaves a message and a whole recording", async () => {
  const relay = await startRelay();
  const tab = await browser.open(`${site.url}duel/?host=${relay.address}`, {
    ...small,
    prepare: (page) => page.addInitScript(() => (navigator.clipboard.writeText = async (text) => console.log(text))),
  });
  const code = (await tab.line(/^room /)).replace("room ", "");
  await tab.page.keyboard.press("KeyC");
  const link = await tab.line(/join=/);
  assert.equal(link, `${site.url}duel/?join=${code}`);

  const recording = path.join(scratch("match"), "guest.replay");
  const guest = start("duel", "--headless", "--join", link, "--record", recording);
  await eventually(() => fs.existsSync(recording) && fs.statSync(recording).size > 300);
  relay.child.kill("SIGKILL");
  assert.match(await tab.ending(), /lost the relay/);
  assert.deepEqual(await guest.closed, [1, null]);
  const fromPage = await tab.download('a[download="duel.replay"]');
  const duel = path.join(builds.native, "bin/duel");
  assert.match(
    execFileSync(duel, ["--check", "--replay", fromPage], { encoding: "utf8" }),
    /check passed: \d{2,} steps/,
  );
  assert.equal(fs.readFileSync(fromPage).subarray(-8).toString(), "GESSOEND");
  await tab.page.getByText("Back to the game").click();
  await tab.page.waitForURL(`${site.url}duel/`);
  await tab.page.context().close();
});
