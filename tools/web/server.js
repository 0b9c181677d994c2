// A static server for trying a build, on loopback only. Like most hosts, it sends no special headers.

import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const types = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * @param {string} root
 * @param {http.IncomingMessage} request
 * @param {http.ServerResponse} response
 */
async function answer(root, request, response) {
  // Another site's name could be made to lead here.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) return response.writeHead(403).end();
  const { pathname, search } = new URL(request.url ?? "/", "http://localhost");
  let file = path.join(root, decodeURIComponent(pathname));
  if (pathname.endsWith("/")) file = path.join(file, "index.html");
  file = await fs.realpath(file);
  if (!file.startsWith(root + path.sep)) return response.writeHead(403).end();
  if ((await fs.stat(file)).isDirectory()) {
    return response.writeHead(302, { location: `./${path.posix.basename(pathname)}/${search}` }).end();
  }
  const bytes = await fs.readFile(file);
  const type = types[path.extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(bytes);
}

/**
 * @param {string} folder
 * @param {number} [port] 0 takes a free one.
 */
export async function serve(folder, port = 0) {
  const root = await fs.realpath(folder);
  const server = http.createServer((request, response) => {
    answer(root, request, response).catch(() => response.writeHead(404).end());
  });
  await new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve(0)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() };
}
