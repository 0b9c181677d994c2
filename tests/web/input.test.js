// What the player does reaches the game, and the page follows the window.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { builds, eventually, makeSite, openBrowser, phone } from "./support.js";

const site = await makeSite(path.join(builds.web, "tests/web_probe"));
const browser = await openBrowser();
after(() => (site.close(), browser.close()));

/** @type {(query?: string, options?: Parameters<typeof browser.open>[1]) => Promise<import("./support.js").Tab>} */
const play = async (query = "", options = {}) => (await browser.open(site.url + query, options)).playing();

test("keys come by their place, and only the browser's shortcuts keep their usual effect", async () => {
  const tab = await play();
  await tab.page.evaluate(() =>
    addEventListener("keydown", (event) => console.log(`${event.code} ${event.defaultPrevented ? "kept" : "shared"}`)),
  );
  for (const code of ["Space", "ArrowDown", "PageDown", "Tab"]) {
    await tab.page.keyboard.press(code);
    await tab.line(`${code} kept`);
    await tab.line(`up ${code}`);
  }
  await tab.page.keyboard.press("Control+KeyC");
  await tab.line("KeyC shared");

  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z" }); // A French keyboard.
  await tab.line("down KeyW");
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tab.line("up KeyW");
  assert.ok(!tab.lines.some((line) => line.startsWith("text")));
  await tab.close();
});

test("typed and composed text arrives once, and only when it is finished", async () => {
  const tab = await play("?type");
  await tab.page.locator("#typing:focus").waitFor({ state: "attached" });
  await tab.page.keyboard.press("Shift+KeyA");
  await tab.line("text A");
  await tab.page.keyboard.press("Space");
  await tab.line("text  ");
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.imeSetComposition", { text: "nihao", selectionStart: 5, selectionEnd: 5 });
  await tab.frames(5);
  await session.send("Input.insertText", { text: "你好" });
  await tab.line("text 你好");
  await tab.page.evaluate(() => document.execCommand("delete")); // As a phone's keyboard does, with no key.
  await tab.line("up Backspace");
  assert.deepEqual(
    tab.lines.filter((line) => line.startsWith("text")),
    ["text A", "text  ", "text 你好"],
  );
  await tab.close();
});

test("a game sets the title and the cursor, copies and pastes, and hears of focus and closing", async () => {
  const tab = await play("?window&type");
  const press = async (/** @type {string} */ key) => (await tab.page.keyboard.press(key), await tab.line(`up ${key}`));
  const cursor = () => tab.page.locator("#stage canvas").evaluate((canvas) => getComputedStyle(canvas).cursor);
  await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press("KeyT");
  assert.equal(await tab.page.title(), "<i>New</i>");
  await press("KeyH");
  assert.equal(await cursor(), "none");
  await press("KeyI");
  assert.match(await cursor(), /^url\("data:image\/png/);
  await press("KeyC");
  await tab.page.keyboard.press("Control+KeyV");
  await tab.line("text two lines");
  await tab.page.mouse.move(100, 100);
  await press("KeyL");
  await tab.page.waitForFunction(() => document.pointerLockElement);
  // A driven mouse gives no motion, but for a leap of 100 to the corner as it is locked, which may be in the same step.
  await tab.page.locator("#stage").dispatchEvent("pointermove", { movementX: 500 });
  await tab.line("moved right");
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tab.line("lost the focus");
  await tab.page.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide")));
  await tab.line("closing");
  await tab.close();
});

test("on a dense screen the picture has every pixel, and the pointer is in the game's units", async () => {
  const tab = await play("?renderer=cpu", { viewport: { width: 240, height: 235 }, deviceScaleFactor: 3 });
  const canvas = tab.page.locator("#stage canvas");
  assert.deepEqual([await canvas.getAttribute("width"), await canvas.getAttribute("height")], ["720", "405"]);
  assert.deepEqual(await canvas.boundingBox(), { x: 0, y: 50, width: 240, height: 135 });
  await tab.page.mouse.move(100, 100);
  await tab.line("pointer 200,100");
  await tab.page.mouse.down();
  await tab.line("down MouseLeft");
  await tab.page.mouse.down({ button: "right" });
  await tab.line("down MouseRight");
  await tab.page.mouse.up();
  await tab.line("up MouseLeft");
  await tab.close();
});

test("the wheel turns in notches, and a resizing game follows the window", async () => {
  const tab = await play("?resize");
  await tab.line("size 640,360");
  await tab.page.mouse.move(100, 100);
  await tab.page.mouse.wheel(0, 200);
  await tab.line("wheel 0,2");
  await tab.page.setViewportSize({ width: 333, height: 222 });
  await tab.line("size 333,222");
  await tab.close();
});

test("F11 and the button enter full screen, however it was left", async () => {
  const tab = await play();
  const fullScreen = (/** @type {boolean} */ wanted) =>
    eventually(async () => wanted === (await tab.page.evaluate(() => !!document.fullscreenElement)));
  await tab.page.keyboard.press("F11");
  await fullScreen(true);
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.frames(3);
  await tab.page.keyboard.press("F11");
  await fullScreen(true);
  await tab.page.click("#full-screen");
  await fullScreen(false);
  await tab.page.keyboard.press("Space");
  await tab.line("up Space");
  await tab.close();
});

test("a hidden tab takes no steps", async () => {
  const tab = await play();
  const hide = (/** @type {boolean} */ hidden) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      if (!value) for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Digit2" }));
    }, hidden);
  await tab.page.evaluate(async () => {
    dispatchEvent(new KeyboardEvent("keydown", { code: "Digit2" }));
    dispatchEvent(new KeyboardEvent("keyup", { code: "Digit2" }));
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.frames(30);
  assert.ok(!tab.lines.some((line) => line.startsWith("step")));
  await hide(false);
  await tab.line(/^step/);
  await tab.close();
});

test("fingers are told apart, and thumbs press and slide over the on-screen controls", async () => {
  const tab = await play("", { viewport: { width: 480, height: 270 }, hasTouch: true });
  const session = await tab.page.context().newCDPSession(tab.page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { id: number, x: number, y: number }[]) => Promise<unknown>} */
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [first, second] = [
    { id: 7, x: 200, y: 60 },
    { id: 9, x: 300, y: 80 },
  ];
  await touch("touchStart", first);
  await tab.line("down MouseLeft");
  await touch("touchStart", first, second);
  await tab.line("touch 1 starts 300,80");
  await touch("touchEnd", first);
  await tab.line("up MouseLeft");
  await tab.line("touch 0 ends 200,60");
  await touch("touchEnd");
  await tab.line("touch 1 ends 300,80");

  /** @type {(action: string, id: number) => Promise<{ id: number, x: number, y: number }>} */
  const on = async (action, id) => {
    const box = await tab.page.locator(`[data-action=${action}]`).boundingBox();
    assert.ok(box);
    return { id, x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const [left, right, up, jump] = [await on("left", 1), await on("right", 1), await on("up", 1), await on("jump", 2)];
  await touch("touchStart", left);
  await tab.line("down ArrowLeft");
  await touch("touchStart", left, jump);
  await tab.line("down Space");
  await touch("touchMove", right, jump);
  await tab.line("down ArrowRight");
  await tab.line("up ArrowLeft");
  await touch("touchMove", { ...right, y: up.y }, jump);
  await tab.line("down ArrowUp");
  assert.ok(!tab.lines.includes("up ArrowRight"));
  await touch("touchEnd");
  await tab.line("up Space");
  assert.equal(tab.lines.filter((line) => line.includes("starts")).length, 2);
  await tab.close();
});

test("without a touch screen there are no on-screen controls", async () => {
  const tab = await play();
  assert.equal(await tab.page.locator("[data-action=jump]").isVisible(), false);
  await tab.close();
});

test("a pad connects, moves, presses and goes, and one with no mapping does nothing", async () => {
  const tab = await play();
  /** @param {{ axes: number[], values: Record<number, number> } | null} state */
  const setPad = (state) =>
    tab.page.evaluate((pad) => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ value: pad?.values[i] ?? 0, pressed: !!pad?.values[i] }));
      const unmapped = { index: 0, id: "Wheel", connected: true, mapping: "", axes: [-1, -1, -1, -1], buttons: [] };
      const mapped = pad && { index: 1, connected: true, mapping: "standard", axes: pad.axes, buttons };
      Object.assign(navigator, { getGamepads: () => [unmapped, mapped] });
    }, state);
  await setPad({ axes: [0, 0, 0, 0], values: { 7: 0.3 } });
  await tab.line("pad connected");
  await setPad({ axes: [0, -1, 0, 0], values: { 0: 1, 7: 0.3 } });
  await tab.line("down PadA");
  await tab.line("stick 0,-100");
  assert.ok(!tab.lines.includes("down PadRightTrigger"));
  await setPad({ axes: [0, -1, 0, 0], values: { 0: 1, 7: 0.6 } });
  await tab.line("down PadRightTrigger");
  await setPad(null);
  await tab.line("up PadA");
  await tab.line("pad disconnected");
  await tab.line("stick 0,0");
  assert.deepEqual(
    tab.lines.filter((line) => line.startsWith("stick")),
    ["stick 0,-100", "stick 0,0"],
  );
  await tab.close();
});

test("a rumble reaches the pads that have a motor", async () => {
  const tab = await play();
  const effect = await tab.page.evaluate(
    () =>
      new Promise((resolve) => {
        const buttons = Array.from({ length: 17 }, (_, i) => ({ value: i === 3 ? 1 : 0, pressed: i === 3 }));
        const plain = { index: 0, connected: true, mapping: "standard", axes: [], buttons };
        /** @param {unknown[]} given */
        const playEffect = (...given) => Promise.resolve(resolve(given));
        Object.assign(navigator, {
          getGamepads: () => [plain, { ...plain, index: 1, vibrationActuator: { playEffect } }],
        });
      }),
  );
  assert.deepEqual(effect, ["dual-rumble", { duration: 250, strongMagnitude: 0.5, weakMagnitude: 0.5 }]);
  await tab.close();
});

test("the mouse's back button is the game's", async () => {
  const tab = await play();
  await tab.page.evaluate(() => addEventListener("mouseup", (event) => console.log(`kept ${event.defaultPrevented}`)));
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Input.dispatchMouseEvent", {
    type: "mousePressed",
    x: 99,
    y: 99,
    button: "back",
    buttons: 8,
    clickCount: 1,
  });
  await tab.line("down MouseBack");
  await session.send("Input.dispatchMouseEvent", {
    type: "mouseReleased",
    x: 99,
    y: 99,
    button: "back",
    clickCount: 1,
  });
  await tab.line("kept true");
  await tab.line("up MouseBack");
  await tab.close();
});

test("Shift+Tab reaches the toolbar after a click on the game, and Escape leaves it", async () => {
  const tab = await play();
  await tab.page.mouse.click(99, 99);
  await tab.page.keyboard.press("Shift+Tab");
  assert.equal(await tab.page.locator(":focus").getAttribute("id"), "pause");
  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.press("Space");
  await tab.line("down Space");
  await tab.close();
});

test("on an upright phone the toolbar is clear of the game, and a tap lands where it is seen", async () => {
  const tab = await play("?resize", phone);
  await tab.line(/^size 390,/); // It takes the window's shape in its first step.
  const [toolbar, canvas] = await Promise.all(
    ["#toolbar", "canvas"].map((each) => tab.page.locator(each).boundingBox()),
  );
  assert.ok(toolbar && canvas && toolbar.y + toolbar.height <= canvas.y);
  await tab.page.touchscreen.tap(100, canvas.y + 50);
  await tab.line("touch 0 starts 100,50");
  await tab.close();
});
