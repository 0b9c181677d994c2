// Hands a game's own font files to the browser, which has to be told their names and styles.

const widthClasses = [50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200];

/**
 * @param {DataView} file
 * @param {number} offset
 */
const tagAt = (file, offset) => String.fromCharCode(...[0, 1, 2, 3].map((i) => file.getUint8(offset + i)));

/**
 * The English name, preferring the typographic family.
 * @param {DataView} table
 */
function familyIn(table) {
  const [windows, english, typographicFamily, plainFamily] = [3, 9, 16, 1];
  for (const wanted of [typographicFamily, plainFamily]) {
    for (let record = 6; record < 6 + 12 * table.getUint16(2); record += 12) {
      const [platform, , language, id, length, offset] = [0, 2, 4, 6, 8, 10].map((at) => table.getUint16(record + at));
      if (id !== wanted || (language & 0xff) !== (platform === windows ? english : 0)) continue;
      const name = new Uint8Array(table.buffer, table.byteOffset + table.getUint16(4) + offset, length);
      return new TextDecoder(platform === 1 ? "macintosh" : "utf-16be").decode(name);
    }
  }
  return "";
}

/**
 * The styles that a font serves: its own, and what its axes reach. The first is upright, unless the font is not.
 * @param {Map<string, DataView>} tables
 * @returns {(FontFaceDescriptors & { variationSettings?: string })[]}
 */
function stylesIn(tables) {
  const [metrics, variations] = [tables.get("OS/2"), tables.get("fvar")];
  const axes = Array.from(
    { length: variations?.getUint16(8) ?? 0 },
    (_, i) => variations && tagAt(variations, variations.getUint16(4) + 20 * i),
  );
  const italicOrOblique = 0x201;
  const own = {
    weight: axes.includes("wght") ? "1 1000" : String(Math.min(1000, metrics?.getUint16(4) || 400)),
    stretch: axes.includes("wdth") ? "50% 200%" : `${widthClasses[(metrics?.getUint16(6) ?? 0) - 1] ?? 100}%`,
    style: (metrics?.getUint16(62) ?? 0) & italicOrOblique ? "italic" : "normal",
  };
  const variationSettings = axes.includes("ital") ? '"ital" 1' : axes.includes("slnt") ? '"slnt" -14' : "";
  return variationSettings ? [own, { ...own, style: "italic", variationSettings }] : [own];
}

/**
 * One font as a file of its own, since a browser reads only the first of a collection. Nothing if its tables overlap
 * so much that they outgrow the file. Throws a RangeError if it is cut short.
 * @param {Uint8Array} bytes
 * @param {number} directory Where the font's list of tables starts.
 */
function extractFont(bytes, directory) {
  const file = new DataView(bytes.slice().buffer);
  const headerBytes = 12 + 16 * file.getUint16(directory + 4);
  /** @type {Map<string, DataView>} */
  const tables = new Map();
  const places = [];
  let size = headerBytes;
  for (let record = 12; record < headerBytes; record += 16) {
    const [offset, length] = [8, 12].map((at) => file.getUint32(directory + record + at));
    tables.set(tagAt(file, directory + record), new DataView(file.buffer, offset, length));
    places.push({ record, table: bytes.subarray(offset, offset + length), start: size });
    size += 4 * Math.ceil(length / 4); // Browsers refuse a table that is not aligned, which some real fonts have.
  }
  if (size > headerBytes + bytes.length + 3 * places.length) return undefined;
  const font = new Uint8Array(size);
  font.set(bytes.subarray(directory, directory + headerBytes));
  for (const { record, table, start } of places) {
    font.set(table, start);
    new DataView(font.buffer).setUint32(record + 8, start);
  }
  return { font, tables };
}

/** @type {{ font: Uint8Array<ArrayBuffer>, styles: FontFaceDescriptors[] }[]} */
const opened = [];

/**
 * Returns "", the font's number, its family and whether it is regular; or the cause of a failure.
 * @param {Uint8Array} bytes
 * @param {number} index
 */
export function openFont(bytes, index) {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const kind = bytes.length < 12 ? "" : tagAt(file, 0);
  if (!["\0\x01\0\0", "OTTO", "true", "ttcf"].includes(kind)) return "is not a TTF, OTF or TTC font";
  const count = kind === "ttcf" ? file.getUint32(8) : 1;
  if (index < 0 || index >= count) return `has no font ${index}; the last is ${count - 1}`;
  try {
    const extracted = extractFont(bytes, kind === "ttcf" ? file.getUint32(12 + 4 * index) : 0);
    if (!extracted) return "is damaged: its tables overlap";
    const { font, tables } = extracted;
    const trial = new FontFace("trial", font);
    trial.loaded.catch(() => {});
    if (trial.status === "error") return "is damaged: the browser refused it";
    const [names, styles] = [tables.get("name"), stylesIn(tables)];
    const regular = /^(400|1 1000),(100%|50% 200%),normal$/.test(Object.values(styles[0]).join());
    return ["", opened.push({ font, styles }) - 1, names ? familyIn(names) : "", regular];
  } catch (error) {
    if (error instanceof RangeError) return `ends early, at byte ${bytes.length}`;
    throw error;
  }
}

/**
 * @param {number} number
 * @param {string} family
 * @param {() => void} onLateLoad
 */
export function nameFont(number, family, onLateLoad) {
  for (const style of opened[number].styles) {
    const face = new FontFace(family, opened[number].font, style);
    const late = face.status !== "loaded";
    face.loaded.then(
      () => late && onLateLoad(),
      () => console.warn(`gesso: warning: the browser refused the font "${family}"`),
    );
    document.fonts.add(face);
  }
}
