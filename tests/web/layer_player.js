// Follows the outside player of traces in a page, and gives it `beginLayer` and `endLayer` by way of off-screen canvases.
{
  /** How far beyond the canvas a layer is drawn, for what filters and shadows carry in. */
  const margin = 64;
  const inherited = /** @type {const} */ (["fillStyle", "strokeStyle", "lineWidth", "lineCap", "lineJoin"]);

  /**
   * @param {number} width
   * @param {number} height
   */
  const makeContext = (width, height) =>
    /** @type {CanvasRenderingContext2D} */ (
      Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")
    );

  /** @param {CanvasRenderingContext2D} outer */
  const openLayer = (outer) => {
    const inner = makeContext(outer.canvas.width + 2 * margin, outer.canvas.height + 2 * margin);
    inner.setTransform(new DOMMatrix().translate(margin, margin).multiply(outer.getTransform()));
    return Object.assign(inner, Object.fromEntries(inherited.map((name) => [name, outer[name]])));
  };

  /**
   * The layer's own filter is played only where the transform does not scale it.
   * @param {CanvasRenderingContext2D} outer
   * @param {CanvasRenderingContext2D} inner
   * @param {string} filter
   */
  const closeLayer = (outer, inner, filter) => {
    const filtered = makeContext(inner.canvas.width, inner.canvas.height);
    filtered.filter = filter;
    filtered.drawImage(inner.canvas, 0, 0);
    outer.save();
    outer.resetTransform();
    outer.drawImage(filtered.canvas, -margin, -margin);
    outer.restore();
  };

  /** @typedef {(calls: any[][]) => void} Player */
  /** @type {{framePlayer: (context: CanvasRenderingContext2D, ...rest: unknown[]) => Player}} */
  const trace = /** @type {any} */ (globalThis).CanvasTrace;
  const plainPlayer = trace.framePlayer;

  trace.framePlayer = (context, ...rest) => {
    const open = [{ context, filter: "none" }];
    return (calls) => {
      for (const call of calls) {
        const [outer, top] = [open[open.length - 2], open[open.length - 1]];
        if (call[0] === "beginLayer") {
          open.push({ context: openLayer(top.context), filter: call[1]?.filter || "none" });
        } else if (call[0] === "endLayer") {
          closeLayer(outer.context, top.context, top.filter);
          open.pop();
        } else {
          plainPlayer(top.context, ...rest)([call]);
        }
      }
    };
  };
}
