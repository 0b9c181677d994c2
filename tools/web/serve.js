// node serve.js FOLDER [PORT]

import { serve } from "./server.js";

const [folder = ".", port] = process.argv.slice(2);
try {
  const { url } = await (port ? serve(folder, Number(port)) : serve(folder, 8000).catch(() => serve(folder)));
  console.log(`Open ${url} (Ctrl-C stops the server)`);
} catch (error) {
  console.error(`Cannot serve ${folder}: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
