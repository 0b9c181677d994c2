// The browser decodes what the game cannot: WebP, unusual files and colour profiles. It opens an image only
// asynchronously, so that is done before the game starts. It decodes the pixels when they are drawn.

/** @type {{ bytes: Uint8Array, image: HTMLImageElement }[]} */
const openedImages = [];
const latin1 = new TextDecoder("latin1");

/** @param {Uint8Array<ArrayBuffer>} bytes Of any file. */
export async function openImagesIn(bytes) {
  const start = latin1.decode(bytes.subarray(0, 4096));
  if (/^(RIFF....WEBP|ÿØÿ|GIF8|.PNG.*iCCP)/s.test(start)) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([bytes])) });
    // A damaged one is reported when the game asks for it.
    await new Promise((done) => (image.onload = image.onerror = done));
    if (image.naturalWidth) openedImages.push({ bytes, image });
  } else if (/^(ï»¿)?\s*[<{]/.test(start)) {
    // A map or a sheet may hold its images in base64, whose slashes JSON may escape.
    const text = latin1.decode(bytes).replaceAll("\\/", "/");
    for (const { index } of text.matchAll(/(?<=base64,|>\s{0,99})(UklGR|\/9j\/|R0lGOD|iVBORw)/g)) {
      const end = index + text.slice(index).search(/["<']|$/);
      const inner = await fetch(`data:;base64,${text.slice(index, end)}`).then(
        (response) => response.arrayBuffer(),
        () => null,
      );
      if (inner) await openImagesIn(new Uint8Array(inner));
    }
  }
}

/** @param {Uint8Array} bytes */
export function decodedImage(bytes) {
  const { image } =
    openedImages.find(
      (each) => each.bytes.length === bytes.length && each.bytes.every((byte, i) => byte === bytes[i]),
    ) ?? {};
  if (!image) return [];
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(image, 0, 0);
  return context ? [width, height, new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)] : [];
}
