// Loading, sound, saves, recordings and parameters.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { builds, eventually, listenToSpeakers, makeSite, openBrowser, root, runNative, scratch } from "./support.js";

const hostileName = `</script><img src=x onerror="alert(1)">{{manifest}}`;
const site = await makeSite(
  path.join(builds.web, "tests/web_probe"),
  {
    "a <b> & #1?.png": fs.readFileSync(path.join(root, "examples/assets/top_down/slime.png")),
    "notes.txt": "read by fopen",
    "ballast.bin": new Uint8Array(4 << 20),
  },
  hostileName,
);
const browser = await openBrowser();
after(() => (site.close(), browser.close()));

/** @type {(query?: string, options?: Parameters<typeof browser.open>[1]) => Promise<import("./support.js").Tab>} */
const play = async (query = "", options = {}) => (await browser.open(site.url + query, options)).playing();
const notices = (/** @type {import("./support.js").Tab} */ tab) => tab.page.locator("#notices li").allTextContents();

test("the bar shows how much has arrived, and names stay text", async () => {
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(0)));
  const tab = await browser.open(site.url, {
    prepare: (page) => page.route(/ballast/, async (route) => (await held, route.continue())),
  });
  const code = fs.statSync(path.join(site.folder, "game.wasm")).size;
  const share = async () => Number(await tab.page.locator("#progress").getAttribute("value"));
  await eventually(async () => Math.abs((await share()) - code / (code + (4 << 20))) < 0.01);
  assert.equal(await tab.page.locator("h1").textContent(), hostileName);
  assert.equal(await tab.page.title(), hostileName);
  release();
  await tab.playing();
  assert.equal(await tab.page.title(), "Probe <b>&");
  assert.equal(await tab.page.locator("img, b").count(), 0);
  await tab.close();
});

test("assets load, through fopen too, and a missing one is named on the page", async () => {
  const tab = await play("?load");
  await tab.line(/^picture [1-9]\d*, notes read by fopen$/);
  assert.deepEqual(await notices(tab), ["assets/<i>gone.png is missing."]);
  await tab.close(/"gone" was not loaded: assets\/<i>gone.png: cannot read/);
});

test("an asset that the host has lost is named, and the game plays on", async () => {
  const tab = await play("", { prepare: (page) => page.route(/ballast/, (route) => route.fulfill({ status: 404 })) });
  assert.deepEqual(await notices(tab), ["assets/ballast.bin: cannot download: the server answered 404"]);
  await tab.close(/404/);
});

test("sound that was asked for earlier starts at the first key, and stops in a pause", async () => {
  // Evaluating anything in the page would count as the player's touch.
  const tab = await browser.open(`${site.url}?hum`, { prepare: (page) => page.addInitScript(listenToSpeakers) });
  await tab.line("size 480,270");
  await tab.page.mouse.move(320, 180);
  await tab.line("pointer 240,135");
  assert.ok(!tab.lines.includes("audio context"));
  await tab.page.keyboard.press("KeyA");
  await tab.line("heard 750 Hz");
  await tab.page.click("#pause");
  await tab.frames(30);
  await eventually(() => tab.lines.findLast((line) => /heard|silence/.test(line)) === "silence");
  await tab.page.keyboard.press("Escape");
  await eventually(() => tab.lines.findLast((line) => /heard|silence/.test(line)) === "heard 750 Hz");
  await tab.close();
});

test("a save outlives a reload; full storage is reported, recorded, and loses nothing", async () => {
  const tab = await play();
  await tab.page.keyboard.press("Digit1");
  await tab.line("up Digit1");
  await tab.page.reload();
  await tab.line("count 1");
  await tab.playing();

  await tab.page.evaluate(() => {
    for (let size = 1 << 23, count = 0; size > 0;) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
    try {
      for (;;) localStorage.setItem("filler 1", `${localStorage.getItem("filler 1") ?? ""}x`);
    } catch {
      // Not one more character fits.
    }
  });
  for (let count = 2; count <= 10; ++count) {
    await tab.page.keyboard.press("Digit1");
    await tab.line("up Digit1");
  }
  await eventually(() => tab.lines.includes("save failed")); // Ten has one digit more.
  assert.deepEqual(await notices(tab), ["The game cannot be saved: the browser's storage is full."]);
  assert.match(await tab.page.evaluate(() => localStorage["gesso/Probe %3Cb%3E&/count.save"]), /\b9\b/);
  assert.match(runNative("tests/web_probe", "--replay", await tab.download("#save-recording")), /save failed/);

  await tab.page.evaluate(() => localStorage.clear());
  await tab.page.keyboard.press("Digit1");
  await tab.line("save worked");
  await tab.close(/count.save: cannot write: the browser's storage is full/);
});

test("blocked storage is reported, and the game plays", async () => {
  const block = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  const tab = await play("", { prepare: (page) => page.addInitScript(block) });
  await tab.page.keyboard.press("Digit1");
  await tab.line("save failed");
  await tab.close(/storage is blocked/);
});

test("a dropped recording plays; a bad one is refused, and the run goes on", async () => {
  const tab = await play();
  await tab.drop("<b>.replay", Buffer.from("not a recording"));
  await eventually(async () => (await notices(tab))[0]?.endsWith("<b>.replay: is not a gesso replay"));
  await tab.page.keyboard.press("KeyK");
  await tab.line("up KeyK");

  await tab.drop("mine.replay", fs.readFileSync(await tab.download("#save-recording")));
  await tab.line("up KeyK");
  assert.equal(await tab.ending(), "The recording has ended, with every hash equal.");
  await tab.close(/is not a gesso replay/);
});

test("input and dump work as parameters, and give what the native build gives", async () => {
  const keys = path.join(site.folder, "keys.txt");
  fs.writeFileSync(keys, "1 down Digit1\n");
  const dump = path.join(scratch("native"), "a.txt");
  const hash = runNative("tests/web_probe", "--steps=3", "--input", keys, "--hash", "--dump", dump);
  const tab = await browser.open(`${site.url}?steps=3&input=keys.txt&hash&dump=a.txt&utm_source=x`);
  await tab.line(hash);
  assert.equal(fs.readFileSync(await tab.download("a[download='a.txt']"), "utf8"), fs.readFileSync(dump, "utf8"));
  assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
  await tab.close();
});

for (const [query, message, printed] of /** @type {const} */ ([
  ["seed=<b>", /--seed takes a whole number .*, not "<b>"/, true],
  ["export=a.gif", /--export has no meaning in a browser/, true],
  ["replay=assets/notes.txt&seed=1", /--seed excludes --replay/, true],
  ["headless", /needs steps, replay or check/, false],
  ["replay=data:,x", /on the same site/, false],
  ["steps=1&dump=/storage/x", /without a folder/, false],
])) {
  test(`?${query} is refused on the page`, async () => {
    const tab = await browser.open(`${site.url}?${query}`);
    assert.match(await tab.ending(), message);
    await tab.close(...(printed ? [message] : []));
  });
}

test("a broken precondition is shown, and the recording can still be had", async () => {
  const tab = await play("?record=crash.replay");
  await tab.page.keyboard.press("Digit3");
  assert.match(await tab.ending(), /^The game has stopped: gesso: the probe was asked to fail/);
  assert.equal(await tab.page.locator("a[download='crash.replay']").count(), 1);
  await tab.page.context().close();
  assert.match(tab.complaints[0], /asked to fail/);
});
