// The tab's title and icon, and the cursor, as a game asks for them.

import { element } from "./panel.js";

/** In the order of CursorShape. */
const shapes = "default none pointer text crosshair move wait not-allowed ew-resize ns-resize".split(" ");

/** @typedef {{ pixels: HTMLCanvasElement, x: number, y: number }} Picture `x` and `y` are a cursor's hotspot. */

/**
 * @param {Uint8Array} bytes
 * @param {number} width
 * @param {number} x
 * @param {number} y
 * @returns {Picture | undefined}
 */
export function pictureOf(bytes, width, x, y) {
  if (!width) return undefined;
  const data = new ImageData(new Uint8ClampedArray(bytes), width);
  const pixels = Object.assign(document.createElement("canvas"), { width, height: data.height });
  pixels.getContext("2d")?.putImageData(data, 0, 0);
  return { pixels, x, y };
}

/** @param {Picture | undefined} picture */
export function setIcon(picture) {
  if (picture) document.querySelector("link[rel=icon]")?.setAttribute("href", picture.pixels.toDataURL());
}

/** @type {{ picture?: Picture, times?: number, css?: string }} */
let enlarged = {};

/**
 * @param {number} shape
 * @param {Picture | undefined} picture
 * @param {number} scale The device's pixels to one of the picture's.
 */
export function setCursor(shape, picture, scale) {
  if (picture) {
    const { width, height } = picture.pixels;
    // Browsers ignore a cursor of over 128 pixels.
    const times = Math.max(
      1,
      Math.min(Math.round(scale / devicePixelRatio), Math.floor(128 / Math.max(width, height))),
    );
    if (enlarged.picture !== picture || enlarged.times !== times) {
      const canvas = Object.assign(document.createElement("canvas"), { width: width * times, height: height * times });
      const context = Object.assign(canvas.getContext("2d") ?? {}, { imageSmoothingEnabled: false });
      /** @type {CanvasRenderingContext2D} */ (context).drawImage(picture.pixels, 0, 0, canvas.width, canvas.height);
      enlarged = { picture, times, css: `url(${canvas.toDataURL()}) ${picture.x * times} ${picture.y * times}, auto` };
    }
  }
  element("stage").style.cursor = (picture && enlarged.css) || shapes[shape];
}
