// Makes a page behave as on a busy machine, to find tests that lean on how events fall into steps.

/** Runs in the page: half of the frames come late. */
function delayFrames() {
  const request = requestAnimationFrame;
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  const frame = () => request((time) => waiting.splice(0).forEach((callback) => callback(time)));
  window.requestAnimationFrame = (callback) => {
    if (waiting.length === 0) setTimeout(frame, Math.random() < 0.5 ? 120 : 0);
    return waiting.push(callback);
  };
}

/** @param {import("playwright-core").Page} page */
export async function addJitter(page) {
  await page.addInitScript(delayFrames);
  const press = page.keyboard.press.bind(page.keyboard);
  page.keyboard.press = (key, options) => press(key, { delay: Math.random() < 0.5 ? 150 : 0, ...options });
}
