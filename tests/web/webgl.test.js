// The GPU back end on WebGL 2. With no GPU, Chromium imitates one.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../../tools/web/server.js";
import { assertSamePicture, builds, eventually, imitatedGpu, openBrowser, runNative, scratch } from "./support.js";

const site = await serve(builds.web);
const browser = await openBrowser(imitatedGpu);
after(() => (site.close(), browser.close()));

/** @param {import("./support.js").Tab} tab */
const onWebGl = (tab) => tab.page.evaluate(() => !!document.querySelector("canvas")?.getContext("webgl2"));

for (const name of ["platformer", "timeline", "fireworks"]) {
  test(`${name} looks on WebGL as it does on the CPU`, async () => {
    const expected = path.join(scratch("native"), `${name}.png`);
    runNative(`bin/${name}`, "--steps=100", "--fps=3", "--screenshot", expected);
    const tab = await browser.open(`${site.url}bin/${name}/?headless&steps=100&fps=3&renderer=gpu&screenshot=a.png`);
    assertSamePicture(expected, await tab.output("a.png"), "--text");
    assert.deepEqual(
      tab.lines.filter((line) => /INVALID_|WebGL:/.test(line)),
      [],
    );
    await tab.close();
  });
}

test("a post shader runs", async () => {
  const expected = path.join(scratch("native"), "crt.png");
  runNative("bin/crt", "--steps=10", "--fps=6", "--renderer=gpu", "--screenshot", expected);
  const tab = await browser.open(`${site.url}bin/crt/?headless&steps=10&fps=6&renderer=gpu&screenshot=a.png`);
  assertSamePicture(expected, await tab.output("a.png"), "--text");
  await tab.close();
});

test("the CPU draws while the context is lost, and WebGL again once it is back", async () => {
  const expected = path.join(scratch("native"), "probe.png");
  runNative("tests/web_probe", "--steps=1", "--screenshot", expected);
  const tab = await browser.open(`${site.url}tests/web_probe/?renderer=gpu`, { viewport: { width: 480, height: 270 } });
  await tab.playing();
  const expectPicture = async (/** @type {boolean} */ fromWebGl) => {
    await eventually(async () => fromWebGl === (await onWebGl(tab)));
    await tab.frames(3);
    const actual = path.join(scratch("page"), "probe.png");
    await tab.page.screenshot({ path: actual });
    assertSamePicture(expected, actual);
  };
  await expectPicture(true);
  const switchOf = await tab.page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await switchOf.evaluate((extension) => extension?.loseContext());
  await expectPicture(false);
  await switchOf.evaluate((extension) => extension?.restoreContext());
  await expectPicture(true);
  await tab.close(/context was lost.*the CPU takes over/);
});

test("an imitated GPU is passed over, and a missing one is an error only if it was demanded", async () => {
  const imitated = await (await browser.open(`${site.url}tests/web_probe/`)).playing();
  assert.equal(await onWebGl(imitated), false);
  await imitated.close();

  const removeWebGl = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(/** @type {unknown[]} */ ...args) {
        return args[0] === "webgl2" ? null : Reflect.apply(getContext, this, args);
      },
    });
  };
  const tab = await browser.open(`${site.url}tests/web_probe/`, { prepare: (page) => page.addInitScript(removeWebGl) });
  await tab.playing();
  await tab.page.goto(`${site.url}tests/web_probe/?renderer=gpu`);
  assert.match(await tab.ending(), /this browser has no WebGL 2/);
  await tab.close(/no WebGL 2/);
});
