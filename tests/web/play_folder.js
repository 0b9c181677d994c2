// node play_folder.js FOLDER fails unless the packed game in it plays with nothing to complain of, and no debug tools.

import assert from "node:assert/strict";
import { serve } from "../../tools/web/server.js";
import { openBrowser } from "./support.js";

const site = await serve(process.argv[2]);
const browser = await openBrowser();
try {
  const tab = await (await browser.open(site.url)).playing();
  await tab.frames(10);
  assert.deepEqual(await tab.page.locator("#notices li").allTextContents(), []);
  const before = await tab.page.screenshot();
  await tab.page.keyboard.press("F3");
  await tab.frames(10);
  assert.ok(before.equals(await tab.page.screenshot()), "F3 changed the picture");
  await tab.close();
} finally {
  site.close();
  await browser.close();
}
