// The canvas that a game's frames go to: one for WebGL that fills the window, or a plain one for the CPU's pixels.

import { element } from "./panel.js";

/** The window's size, in the device's pixels and in CSS pixels. */
export function windowSize() {
  const { width, height } = element("stage").getBoundingClientRect();
  const times = (/** @type {number} */ scale) => [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  return { points: times(1), pixels: times(devicePixelRatio) };
}

export class Screen {
  /** @type {WebGL2RenderingContext | null} */
  webGl = null;
  #plain = document.createElement("canvas");
  #shown = "";
  #onRestored;

  /** @param {() => void} onRestored Called when WebGL can be used again after its context was lost. */
  constructor(onRestored) {
    this.#onRestored = onRestored;
  }

  /** @returns {import("./bridge.js").Functions} */
  functions() {
    return {
      showPixels: (bytes, width, height, ...area) => this.#showPixels(bytes, width, height, area),
      openWebGl: (hardwareOnly) => this.#openWebGl(!!hardwareOnly),
      isWebGlLost: () => this.webGl?.isContextLost(),
      showWebGl: () => {
        const [width, height] = windowSize().pixels;
        this.#show(/** @type {HTMLCanvasElement} */ (this.webGl?.canvas), width, height, [0, 0, width, height]);
        return height;
      },
    };
  }

  /**
   * Returns the name of the GPU, if there is one.
   * @param {boolean} failIfMajorPerformanceCaveat
   */
  #openWebGl(failIfMajorPerformanceCaveat) {
    if (!this.webGl) {
      const canvas = document.createElement("canvas");
      // Without this, a browser would never restore it.
      canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
      canvas.addEventListener("webglcontextrestored", this.#onRestored);
      this.webGl = canvas.getContext("webgl2", {
        alpha: false,
        depth: false,
        antialias: false,
        failIfMajorPerformanceCaveat,
      });
    }
    const gl = this.webGl;
    if (!gl) return [];
    // Direct3D and Metal take a flat value from a triangle's first vertex, and imitate GL's last at great cost.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    const name = String(gl.getParameter(gl.RENDERER));
    const unmasking = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
    return unmasking ? String(gl.getParameter(unmasking.UNMASKED_RENDERER_WEBGL)) : name;
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes Rows, which may be longer than `width`.
   * @param {number} width
   * @param {number} height
   * @param {number[]} area
   */
  #showPixels(bytes, width, height, area) {
    this.#show(this.#plain, width, height, area);
    const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
    // Without alpha, premultiplied pixels show as they would over black.
    this.#plain
      .getContext("2d", { alpha: false })
      ?.putImageData(new ImageData(pixels, bytes.length / 4 / height), 0, 0);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} width
   * @param {number} height
   * @param {number[]} area Where it goes, in the device's pixels.
   */
  #show(canvas, width, height, area) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [left, top, across, down] = area.map((pixels) => pixels / devicePixelRatio);
    const style = `left: ${left}px; top: ${top}px; width: ${across}px; height: ${down}px`;
    if (canvas.isConnected && style === this.#shown) return;
    canvas.style.cssText = this.#shown = style;
    element("stage").replaceChildren(canvas);
  }
}
