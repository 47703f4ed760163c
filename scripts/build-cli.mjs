import { resolve } from "node:path";
import { build } from "esbuild";

// Split, so that each command loads only its own code and packages.
await build({
  absWorkingDir: resolve(import.meta.dirname, ".."),
  entryPoints: { regraft: "cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});
