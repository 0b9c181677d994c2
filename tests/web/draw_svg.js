// node draw_svg.js FILE.svg...: draws each in Chromium, at its own size on a transparent background, as FILE.png.

import { execSync } from "node:child_process";
import fs from "node:fs";
import { chromium } from "playwright-core";

/** @param {string} url */
async function draw(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.toDataURL();
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: [
    "--disable-gpu",
    "--force-color-profile=srgb",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ],
});
try {
  const page = await browser.newPage();
  for (const file of process.argv.slice(2)) {
    const png = await page.evaluate(draw, `data:image/svg+xml;base64,${fs.readFileSync(file, "base64")}`);
    fs.writeFileSync(file.replace(/\.svg$/, ".png"), png.slice(png.indexOf(",") + 1), "base64");
  }
} finally {
  await browser.close();
}
