// Playwright cannot drive Debian's Firefox, so this reads its console from its standard output.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { serve } from "../../tools/web/server.js";
import { assertSamePicture, builds, eventually, runNative, scratch } from "./support.js";

const preferences = {
  "devtools.console.stdout.content": true,
  "font.name.sans-serif.x-western": "Liberation Sans", // The one that the native build and Chromium take.
  // It has no business beyond the test's own server.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

/** Runs in the page: when the run has ended, prints the picture that it wrote. */
async function printPicture() {
  addEventListener("error", (event) => console.error(event.message));
  addEventListener("unhandledrejection", (event) => console.error(String(event.reason)));
  let link;
  while (!(link = document.querySelector("a[download='a.png']"))) await new Promise((go) => setTimeout(go, 50));
  const bytes = new Uint8Array(await (await fetch(link.getAttribute("href") ?? "")).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  for (const part of base64.match(/.{1,1000}/g) ?? []) console.log(`png ${part}`);
  console.log("finished");
}

test("in Firefox, hello plays for a second, and ends with the native hash and picture", async (context) => {
  const [folder, profile] = [scratch("site"), scratch("profile")];
  fs.cpSync(path.join(builds.web, "bin/hello"), folder, { recursive: true });
  fs.appendFileSync(path.join(folder, "index.html"), `<script>(${printPicture})()</script>`);
  const settings = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  fs.writeFileSync(path.join(profile, "user.js"), settings.join(""));
  const site = await serve(folder);
  context.after(site.close);

  const url = `${site.url}?steps=60&seed=1&hash&headless=0&screenshot=a.png`;
  const firefox = spawn(
    process.env.FIREFOX ?? "firefox-esr",
    ["--headless", "--no-remote", "--profile", profile, url],
    {
      stdio: ["ignore", "pipe", "ignore"],
      env: { ...process.env, HOME: profile },
    },
  );
  const exited = once(firefox, "exit");
  context.after(() => (firefox.kill(), exited));
  let output = "";
  firefox.stdout.on("data", (text) => (output += text));
  await eventually(
    () => output.includes('"finished"'),
    () => output,
  );

  const [expected, actual] = ["native", "firefox"].map((name) => path.join(scratch(name), "hello.png"));
  assert.ok(output.includes(runNative("bin/hello", "--steps=60", "--hash", "--screenshot", expected)));
  assert.doesNotMatch(output, /console.error: "/);
  fs.writeFileSync(actual, Array.from(output.matchAll(/"png (.*)"/g), (match) => match[1]).join(""), "base64");
  assertSamePicture(expected, actual, "--text");
});
