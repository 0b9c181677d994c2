// The server, the gallery and the packer, on files made here.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { serve } from "../../tools/web/server.js";
import { root, scratch } from "./support.js";

test("the server gives out only what is in its folder", async (context) => {
  const outer = scratch("outer");
  fs.mkdirSync(path.join(outer, "site/game"), { recursive: true });
  fs.writeFileSync(path.join(outer, "private.txt"), "private");
  fs.writeFileSync(path.join(outer, "site/game/index.html"), "page");
  fs.symlinkSync("../private.txt", path.join(outer, "site/link.txt"));
  const site = await serve(path.join(outer, "site"));
  context.after(site.close);
  assert.equal(await (await fetch(`${site.url}game?seed=1`)).text(), "page");
  for (const [name, status] of Object.entries({ "..%2Fprivate.txt": 403, "link.txt": 403, absent: 404, "%": 404 })) {
    assert.equal((await fetch(site.url + name)).status, status, name);
  }
});

test("names and sources in the gallery stay text", () => {
  const folder = scratch("gallery");
  const name = `a"><img src=x>{{links}}`;
  fs.writeFileSync(path.join(folder, `${name}.cpp`), '// <img> & {{game}}\nint main() { "</pre><img>"; }\n');
  fs.copyFileSync(path.join(root, "docs/gallery/hello.png"), path.join(folder, `${name}.png`));
  execFileSync(process.execPath, [path.join(root, "tools/web/gallery.js"), folder, folder, folder, name]);
  assert.equal(fs.readFileSync(path.join(folder, "index.html"), "utf8").match(/<img/g)?.length, 1);
  const page = fs.readFileSync(path.join(folder, `${name}.html`), "utf8");
  assert.doesNotMatch(page, /<img/);
  assert.match(page, /<p>&#60;img&#62; &#38; \{\{game\}\}<\/p>/);
});

test("packing drops a removed asset, and never removes the originals", () => {
  const [game, source] = [scratch("game"), scratch("source")];
  const pack = (/** @type {string} */ folder) => {
    for (const file of ["game.js", "game.wasm"]) fs.writeFileSync(path.join(folder, file), "");
    const script = path.join(root, "src/app/web/tools/pack.js");
    return spawnSync(process.execPath, [script, "game", folder, path.join(source, "assets")], { encoding: "utf8" });
  };
  fs.mkdirSync(path.join(source, "assets"));
  for (const file of ["kept", "removed"]) fs.writeFileSync(path.join(source, "assets", file), file);
  assert.equal(pack(game).status, 0);
  fs.rmSync(path.join(source, "assets/removed"));
  assert.equal(pack(game).status, 0);
  assert.deepEqual(fs.readdirSync(path.join(game, "assets")), ["kept"]);
  assert.match(pack(source).stderr, /among its own assets/);
  assert.deepEqual(fs.readdirSync(path.join(source, "assets")), ["kept"]);
});
