/**
 * Runs in the page. Plays a trace once on the browser's software canvas, and returns the picture. From then on,
 * `playCanvas(passes)` plays it again, with its calls made ready beforehand.
 * @param {string} url
 */
export async function loadOnBrowserCanvas(url) {
  /** @type {{ width: number, height: number, images?: Record<string, string>, frames: [string, ...any[]][][] }} */
  const trace = await (await fetch(url)).json();
  /** @type {Record<string, ImageBitmap>} */
  const images = {};
  for (const [name, source] of Object.entries(trace.images ?? {})) {
    images[name] = await createImageBitmap(await (await fetch(new URL(source, url))).blob());
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: trace.width, height: trace.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

  /** @param {{ linear?: [number, number, number, number], radial: [number, number, number, number, number, number], stops: [number, string][] }} value */
  const gradient = ({ linear, radial, stops }) => {
    const made = linear ? context.createLinearGradient(...linear) : context.createRadialGradient(...radial);
    for (const [offset, colour] of stops) made.addColorStop(offset, colour);
    return made;
  };
  /** @type {Record<string, Function>} One function for each shape of call, so that each is as fast as written code. */
  const callers = {};
  const frames = trace.frames.map((calls) =>
    calls.map(([name, ...written]) => {
      const list = written.map((value, i) => (value.stops ? `gradient(values[${i}])` : `values[${i}]`)).join();
      const code = `context.${name.replace(/[^\w=]/g, "")}(${list})`;
      callers[code] ??= new Function("context", "values", "gradient", code);
      return { call: callers[code], values: written.map((value) => (value.image ? images[value.image] : value)) };
    }),
  );

  const play = (/** @type {number} */ passes) => {
    while (passes-- > 0) {
      for (const calls of frames) {
        for (const { call, values } of calls) call(context, values, gradient);
        context.getImageData(0, 0, 1, 1); // Makes it draw now.
      }
    }
  };
  Object.assign(globalThis, { playCanvas: play });
  play(1);
  return { frames: frames.length, png: canvas.toDataURL().split(",")[1] };
}
