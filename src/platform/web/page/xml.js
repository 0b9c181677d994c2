/**
 * Returns "" and then each node, parents first: its parent's index, its name, its text, and its attributes after their
 * count. A failure gives its cause and the offset of its line.
 * @param {Uint8Array} bytes
 */
export function parseXml(bytes) {
  const encoding =
    bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8";
  const tree = new DOMParser().parseFromString(new TextDecoder(encoding).decode(bytes).trimStart(), "text/xml");
  const fault = tree.querySelector("parsererror");
  if (fault) {
    const report = (fault.querySelector("div") ?? fault).textContent ?? "";
    let offset = 0;
    for (let line = Number(/line\D*(\d+)/i.exec(report)?.[1]); line > 1; --line) offset = bytes.indexOf(10, offset) + 1;
    return [
      report
        .trim()
        .split("\n")[0]
        .replace(/^[^:]*: /, "") || "it is damaged",
      offset,
    ];
  }

  /** @type {import("./bridge.js").Value[]} */
  const values = [""];
  /** @type {[Node, number][]} */
  const queue = [[tree.documentElement, -1]];
  for (const [index, [node, parent]] of queue.entries()) {
    const attributes = node instanceof Element ? [...node.attributes] : [];
    values.push(parent, node instanceof Element ? node.tagName : "", node.nodeValue ?? "", attributes.length);
    for (const { name, value } of attributes) values.push(name, value);
    for (const child of node.childNodes) {
      if (child instanceof Element || (child instanceof Text && child.data.trim())) queue.push([child, index]);
    }
  }
  return values;
}
