// Measures and draws text with the browser's fonts, for canvas/text/web/provider.cpp. Lengths are in ems.

import { clustersOf } from "./line_breaks.js";

/**
 * @typedef {object} Face
 * @property {number} resolution Pixels to the em.
 * @property {(size: number) => string} font
 * @property {Partial<CanvasRenderingContext2D>} settings
 * @property {string} lang
 * @property {Map<string, number>} widths
 */
/** @typedef {[face: number, text: string, letterSpacing: number, wordSpacing: number]} Piece */

// In the order of FontStretch and FontVariantCaps.
/** @type {CanvasFontStretch[]} */
const stretches = [
  "ultra-condensed",
  "extra-condensed",
  "condensed",
  "semi-condensed",
  "normal",
  "semi-expanded",
  "expanded",
  "extra-expanded",
  "ultra-expanded",
];
/** @type {CanvasFontVariantCaps[]} */
const capitals = [
  "normal",
  "small-caps",
  "all-small-caps",
  "petite-caps",
  "all-petite-caps",
  "unicase",
  "titling-caps",
];

/** Matches a line whose letters may join or change places, which is therefore drawn whole. */
const complex =
  /[^\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Bopo}\p{sc=Zyyy}\p{sc=Zinh}]|\p{Bidi_C}/u;
const emoji = /\p{ExtPict}|\p{RI}|\p{EMod}|\u20e3/u;
const ligature = /^f(f?[il]|f)$/;

const maxCanvasSide = 8192;
const maxWidths = 20000;
const margin = 3;

/** @type {Face[]} */
const faces = [];
const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * @param {Face} face
 * @param {number} size
 */
function select(face, size, letterSpacing = 0, wordSpacing = 0) {
  const spacings = { letterSpacing: `${letterSpacing * size}px`, wordSpacing: `${wordSpacing * size}px` };
  context.canvas.lang = face.lang; // For browsers whose context has none.
  Object.assign(context, { lang: face.lang || "inherit", font: face.font(size) });
  Object.assign(context, face.settings, spacings);
}

/** @param {Piece} piece */
function measure([face, text, letterSpacing, wordSpacing], size = faces[face].resolution) {
  select(faces[face], size, letterSpacing, wordSpacing);
  const ink = context.measureText(text);
  const [left, top] = [-ink.actualBoundingBoxLeft / size, -ink.actualBoundingBoxAscent / size];
  const [width, height] = [ink.actualBoundingBoxRight / size - left, ink.actualBoundingBoxDescent / size - top];
  return { advance: ink.width / size, left, top, width, height };
}

/**
 * @param {number} face
 * @param {string} text
 */
function widthOf(face, text) {
  const { widths } = faces[face];
  if (widths.size > maxWidths) widths.clear();
  const width = widths.get(text) ?? measure([face, text, 0, 0]).advance;
  widths.set(text, width);
  return width;
}

/**
 * Returns the face's number, its ascent and descent, and how much of the em is above the baseline.
 * @type {(resolution: number, weight: number, italic: number, stretch: number, caps: number, kerns: number,
 *         rightToLeft: number, families: string, lang: string) => number[]}
 */
function addFace(resolution, weight, italic, stretch, caps, kerns, rightToLeft, families, lang) {
  /** @type {Face} */
  const face = {
    resolution,
    font: (size) => `${italic ? "italic" : ""} ${weight} ${caps === 1 ? "small-caps" : ""} ${size}px ${families}`,
    settings: {
      fontStretch: stretches[stretch],
      fontVariantCaps: capitals[caps],
      fontKerning: kerns ? "normal" : "none",
      direction: rightToLeft ? "rtl" : "ltr",
      textAlign: "left",
      textBaseline: "alphabetic",
      textRendering: "geometricPrecision",
    },
    lang,
    widths: new Map(),
  };
  // Browsers round these to whole pixels.
  const size = 2000;
  select(face, size);
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText("x");
  context.textBaseline = "top";
  const emAscent = ascent - context.measureText("x").fontBoundingBoxAscent;
  return [faces.push(face) - 1, ascent / size, descent / size, emAscent / size];
}

/**
 * Returns the line's width, whether it is drawn whole, and for each piece its text, its x and whether it has emoji.
 * @param {Piece} line
 */
function layOut(...[face, written, letterSpacing, wordSpacing]) {
  const text = written.replace(/[\t-\r\u2028\u2029]/g, " ");
  if (complex.test(text) || faces[face].settings.direction === "rtl") {
    return [measure([face, text, letterSpacing, wordSpacing]).advance, true, text, 0, emoji.test(text)];
  }
  /** @type {string[]} */
  const pieces = [];
  for (const cluster of clustersOf(text)) {
    if (letterSpacing === 0 && ligature.test(`${pieces.at(-1)}${cluster}`)) pieces.push(pieces.pop() + cluster);
    else pieces.push(cluster);
  }
  let x = 0;
  const placed = pieces.flatMap((piece, index) => {
    const start = x;
    const next = pieces[index + 1] ?? "";
    const isSpace = piece === " " || piece === "\u00a0";
    // Measuring a pair takes in its kerning.
    x += widthOf(face, piece + next) - widthOf(face, next) + letterSpacing + (isSpace && index > 0 ? wordSpacing : 0);
    return isSpace ? [] : [piece, start, emoji.test(piece)];
  });
  return [x, false, ...placed];
}

/**
 * Draws a piece on a canvas that just holds it. `frame` is its width, height, ems to a pixel, left and top.
 * @param {Piece} piece
 * @param {string} color
 */
function draw(piece, color) {
  const [face, text, letterSpacing, wordSpacing] = piece;
  const whole = measure(piece);
  const fitting = Math.floor((maxCanvasSide / 1.1 - 4 * margin) / Math.max(whole.width, whole.height));
  const size = Math.max(1, Math.min(faces[face].resolution, fitting));
  const ink = measure(piece, size);
  const [left, top] = [ink.left, ink.top].map((ems) => Math.floor(ems * size) - margin);
  const [width, height] = [ink.width, ink.height].map((ems) =>
    Math.min(maxCanvasSide, Math.ceil(Math.max(0, ems) * size) + 2 * margin + 1),
  );
  Object.assign(context.canvas, { width, height });
  select(faces[face], size, letterSpacing, wordSpacing);
  context.fillStyle = color;
  context.fillText(text, -left, -top);
  return { frame: [width, height, 1 / size, left, top], pixels: context.getImageData(0, 0, width, height).data };
}

/**
 * Parts a piece into what takes the fill's colour and what keeps its own, by drawing it in white and in black.
 * @param {Piece} piece
 */
function drawInLayers(piece) {
  const { frame, pixels: white } = draw(piece, "#fff");
  const black = emoji.test(piece[1]) ? draw(piece, "#000").pixels : new Uint8ClampedArray(white.length);
  const coverage = new Uint8Array(white.length / 4);
  for (let i = 0; i < white.length; i += 4) {
    coverage[i >> 2] = Math.max(0, white[i] * white[i + 3] - black[i] * black[i + 3]) / 255;
    if (white[i] - black[i] > 127) black[i + 3] = 0;
  }
  return { frame, coverage, colors: new Uint8Array(black.buffer) };
}

/** @type {import("./bridge.js").Functions} */
export const fontFunctions = {
  addFace,
  layOut,
  inkBounds(/** @type {Piece} */ ...piece) {
    const { left, top, width, height } = measure(piece);
    return [left, top, width, height];
  },
  drawCoverage(/** @type {Piece} */ ...piece) {
    const { frame, coverage } = drawInLayers(piece);
    return [...frame, coverage];
  },
  drawColors(/** @type {Piece} */ ...piece) {
    const { frame, colors } = drawInLayers(piece);
    return [...frame, colors.some((byte, i) => i % 4 === 3 && byte > 0) ? colors : ""];
  },
};
