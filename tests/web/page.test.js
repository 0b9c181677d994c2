// Loading, sound, saves, recordings and parameters.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import {
  builds,
  eventually,
  listenToSpeakers,
  makeSite,
  nativeLines,
  openBrowser,
  phone,
  root,
  runNative,
  scratch,
} from "./support.js";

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

/**
 * What a native replay prints that matches. Which line is last depends on how the page's events fell into steps.
 * @type {(recording: string, wanted: RegExp) => string[]}
 */
const replayed = (recording, wanted) =>
  nativeLines("tests/web_probe", "--replay", recording).filter((line) => wanted.test(line));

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
  await tab.page.locator("#notices li").waitFor({ state: "detached" });
  await tab.close(/404/);
});

for (const file of ["game.js", "game.wasm"]) {
  test(`a lost ${file} is named, and can be tried again`, async () => {
    const tab = await browser.open(site.url, {
      prepare: (page) => page.route(`**/${file}?v=*`, (route) => route.fulfill({ status: 404 }), { times: 1 }),
    });
    await tab.ending();
    await tab.page.waitForLoadState("networkidle");
    assert.ok((await tab.ending()).startsWith(`${file}: cannot download`));
    await Promise.all([tab.page.waitForEvent("load"), tab.page.click("text=Try again")]);
    await tab.playing();
    await tab.close(/404/);
  });
}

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
  assert.match(await tab.page.evaluate(() => localStorage["gesso/web_probe/count.save"]), /\b9\b/);
  assert.deepEqual(replayed(await tab.download("#save-recording"), /^(count|save)/), ["count 1", "save failed"]);

  await tab.page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith("filler")) localStorage.removeItem(key);
  });
  await tab.page.keyboard.press("Digit1");
  await tab.line("save worked");
  await tab.close(/count.save: cannot write: the browser's storage is full/);
});

test("a save from the first release is found, and another tab's save is told to the game", async () => {
  const tab = await play();
  await tab.page.evaluate(() => {
    localStorage["gesso/Probe %3Cb%3E&/count.save"] = "gesso state 1\nvalue = 41\nend\n";
  });
  await tab.page.reload();
  await tab.line("count 41");
  await tab.playing();

  const other = await tab.page.context().newPage();
  await other.goto(tab.page.url());
  await other.locator("#toolbar").waitFor({ state: "attached" });
  await other.waitForFunction(() => !document.getElementById("toolbar")?.hidden);
  await other.keyboard.press("Digit1");
  await tab.page.bringToFront();
  await tab.line("count is now 42");
  await other.close();
  await tab.close();
});

test("a game can offer its own recording, which replays natively", async () => {
  const tab = await play();
  const download = tab.page.waitForEvent("download");
  await tab.page.keyboard.press("Digit4");
  assert.equal((await download).suggestedFilename(), "bug.replay");
  assert.deepEqual(replayed(await (await download).path(), /^down/), ["down Digit4"]);
  await tab.close();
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

test("a recording says that it plays, can be stopped for the run before it, and is named as cut short", async () => {
  const tab = await play();
  await tab.page.keyboard.press("Digit1");
  await tab.line("up Digit1");
  const long = path.join(scratch("native"), "long.replay");
  runNative("tests/web_probe", "--steps=100000", "--fps=1", "--record", long);
  await tab.drop("long.replay", fs.readFileSync(long));
  await tab.page.click("#replaying:visible #stop");
  await tab.page.keyboard.press("Digit1");
  await tab.page.waitForFunction(() => /\b2\b/.test(localStorage["gesso/web_probe/count.save"]));
  assert.equal(await tab.page.locator("#replaying").isVisible(), false);

  await tab.drop("cut.replay", fs.readFileSync(await tab.download("#save-recording")).subarray(0, -3));
  assert.match(await tab.ending(), /^The recording is cut short/);
  await tab.page.click("text=Back to the game");
  await tab.page.keyboard.press("KeyJ");
  await tab.line("up KeyJ");
  await tab.close(/cut short/);
});

for (const [size, options] of Object.entries({ desktop: {}, phone })) {
  test(`on a ${size}, saves are downloaded, and restored over others, which are kept`, async () => {
    const tab = await play("", options);
    const saved = (/** @type {string} */ suffix) =>
      tab.page.evaluate((key) => localStorage[key], `gesso/web_probe/count.save${suffix}`);
    await tab.page.keyboard.press("Digit1");
    await tab.line("up Digit1");
    await tab.page.click("#saves");
    const file = fs.readFileSync(await tab.download("#download-saves"), "utf8");
    await tab.page.keyboard.press("Digit1");
    await tab.line("up Digit1");
    const second = await saved("");

    await tab.drop("cut.json", Buffer.from(file.slice(0, -9)));
    await tab.drop("other.json", Buffer.from(file.replace("web_probe", "another")));
    await eventually(async () => (await notices(tab)).length === 2);
    assert.deepEqual((await notices(tab)).sort(), [
      "cut.json: is not a file of saves, or is damaged",
      "other.json: is for another game",
    ]);
    assert.equal(await saved(""), second);

    await tab.page.click("#saves");
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.page.click("#restore-saves")]);
    await chooser.setFiles({ name: "saves.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${file}\r\n`) });
    await tab.line("count 1");
    await tab.playing();
    await tab.drop("again.json", Buffer.from(file.replace("= 1", "= 7")));
    await tab.line("count 7");
    assert.equal(await saved(".before-restore-1"), second);
    assert.match(await saved(".before-restore-2"), /= 1\n/);
    await tab.close();
  });
}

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
  ["seed=<b>", /\?seed takes a whole number .*, not "<b>"/, true],
  ["export=a.gif", /\?export has no meaning in a browser/, true],
  ["replay=assets/notes.txt&seed=1", /\?seed excludes \?replay/, true],
  ["headless", /needs steps, replay or check/, false],
  ["replay=data:,x", /on the same site/, false],
  ["steps=1&dump=/storage/x", /without a folder/, false],
])) {
  test(`?${query} is refused on the page`, async () => {
    const tab = await browser.open(`${site.url}?${query}`);
    assert.match(await tab.ending(), message);
    assert.doesNotMatch(await tab.ending(), /--/);
    await tab.close(...(printed ? [/see --help/] : []));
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
