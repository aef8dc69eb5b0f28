// Bundles the client into the folder that is named on the command line.
import { copyFile, cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const folder = process.argv[2];
await rm(folder, { recursive: true, force: true });
await cp("public", folder, { recursive: true });
await copyFile("node_modules/three/LICENSE", join(folder, "three.js-LICENSE.txt"));
await build({
  entryPoints: ["src/main.ts", "src/style.css"],
  outdir: folder,
  bundle: true,
  external: ["/icon.svg"],
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
