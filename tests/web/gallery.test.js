// The gallery and its examples, as a visitor finds them on a desktop and on a phone.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../../tools/web/server.js";
import { builds, imitatedGpu, openBrowser, phone, root, runNative, scratch, shadedExamples } from "./support.js";

const site = await serve(path.join(builds.web, "bin"));
const browser = await openBrowser();
const browserWithGpu = await openBrowser(imitatedGpu);
const browserFor = (/** @type {string} */ name) => (shadedExamples.includes(name) ? browserWithGpu : browser);
after(() => (site.close(), browser.close(), browserWithGpu.close()));

const desktop = { viewport: { width: 1280, height: 720 } };

for (const [size, options] of Object.entries({ desktop, phone })) {
  test(`on a ${size}, the gallery opens on pictures, games first, and each plays beside its files`, async () => {
    const tab = await browser.open(site.url, options);
    const fitsAcross = () => tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
    await tab.page.waitForLoadState();
    const titles = await tab.page.locator("nav a").allTextContents();
    const games = ["Platformer", "Duel", "Pinball", "Ragdolls", "Slingshot", "Survivors"];
    assert.deepEqual(titles.slice(0, games.length + 1), [...games, "Hello"]);
    assert.equal(
      titles.length,
      fs.readdirSync(path.join(root, "examples")).filter((name) => !/assets|txt/.test(name)).length,
    );
    const pinball = tab.page.locator("nav a:has-text('Pinball')");
    const card = await pinball.boundingBox();
    assert.ok(card && card.width > 150 && card.y + card.height < options.viewport.height && (await fitsAcross()));
    await tab.page.waitForFunction(() => document.images[1].naturalWidth > 0);

    await pinball.click();
    const frame = tab.page.frameLocator("iframe");
    await frame.locator("#stage canvas[style]").waitFor();
    const picture = await frame.locator("#stage canvas").boundingBox();
    assert.ok(picture && picture.width >= 320 && picture.y + picture.height <= options.viewport.height);
    assert.ok(await fitsAcross());
    assert.ok((await tab.page.evaluate(() => document.documentElement.scrollHeight)) < 4 * options.viewport.height);
    await tab.page.click("summary:has-text('pinball/scenery.cpp')");
    assert.equal(
      await tab.page.locator("[open] pre").textContent(),
      fs.readFileSync(path.join(root, "examples/pinball/scenery.cpp"), "utf8"),
    );
    await tab.close();
  });
}

test("a game in a frame says when the keyboard is elsewhere", async () => {
  const tab = await browser.open(`${site.url}hello.html`, desktop);
  const frame = tab.page.frameLocator("iframe");
  await frame.locator("#stage canvas[style]").waitFor();
  await frame.locator("#stage").click();
  await tab.page.click("summary");
  await frame.locator("#unfocused").waitFor();
  await frame.locator("#stage").click();
  await frame.locator("#unfocused").waitFor({ state: "hidden" });
  await tab.close();
});

for (const [name, buttons] of Object.entries({
  hello: "",
  balls: "add again",
  character: "left right jump",
  crt: "left right up down",
  easing_gallery: "hold",
  edges: "left right up down slide",
  mover: "blend",
  shuttle: "skip align",
  stress: "Digit1 Digit2 Digit3",
  top_down: "left right up down stage",
})) {
  test(`on a phone, ${name} has ${buttons || "no buttons"}`, async () => {
    const tab = await (
      await browserFor(name).open(`${site.url}${name}/?seed=1`, { ...phone, deviceScaleFactor: 1 })
    ).playing();
    await tab.frames(5);
    const shown = await tab.page.locator("[data-action]:visible").all();
    assert.equal((await Promise.all(shown.map((each) => each.getAttribute("data-action")))).join(" "), buttons);
    const box = await shown.at(name === "crt" ? 0 : -1)?.boundingBox();
    if (box) {
      const session = await tab.page.context().newCDPSession(tab.page);
      const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await tab.frames(10);
    }
    const recording = await tab.download("#save-recording");
    await tab.close();

    const steps = /\d+/.exec(runNative(`bin/${name}`, "--replay", recording, "--check"))?.[0];
    const [played, idle] = [
      ["--replay", recording],
      [`--steps=${steps}`, "--seed=1"],
    ].map((flags) => {
      const dump = path.join(scratch("native"), "state.txt");
      runNative(`bin/${name}`, ...flags, "--fps=1", "--dump", dump);
      return fs.readFileSync(dump, "utf8");
    });
    assert.equal(played !== idle, buttons !== "");
  });
}
