// The game has no WebP decoder of its own, and the browser's is asynchronous, so it runs before the game starts.

/** @type {{ bytes: Uint8Array, bitmap: ImageBitmap }[]} */
const decoded = [];

/** @param {Uint8Array<ArrayBuffer>} bytes Of any file. */
export async function decodeIfWebp(bytes) {
  if (String.fromCharCode(...bytes.subarray(8, 12)) !== "WEBP") return;
  const blob = new Blob([bytes], { type: "image/webp" });
  // A damaged one is reported when the game asks for it.
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" }).catch(() => null);
  if (bitmap) decoded.push({ bytes, bitmap });
}

/** @param {Uint8Array} bytes */
export function decodedImage(bytes) {
  const { bitmap } =
    decoded.find((each) => each.bytes.length === bytes.length && each.bytes.every((byte, i) => byte === bytes[i])) ??
    {};
  if (!bitmap) return [];
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  return context ? [width, height, new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)] : [];
}
