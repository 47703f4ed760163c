import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

// Transformers.js is bundled, so that installing Regraft brings neither its image library nor the newer ONNX runtime,
// whose install script downloads GPU libraries.
const bundleTransformers = {
  name: "bundle-transformers",
  setup(bundler) {
    bundler.onResolve({ filter: /^@huggingface\/transformers$/ }, ({ path }) => ({
      path: fileURLToPath(import.meta.resolve(path)),
    }));
    bundler.onResolve({ filter: /^onnxruntime-common$/ }, () => ({ path: "onnxruntime", namespace: "stand-in" }));
    bundler.onResolve({ filter: /^sharp$/ }, () => ({ path: "sharp", namespace: "stand-in" }));
    bundler.onResolve({ filter: /^onnxruntime-node$/ }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({
      contents:
        path === "sharp" ? "export default {};" : 'import ort from "onnxruntime-node"; export const { Tensor } = ort;',
    }));
  },
};

const root = resolve(import.meta.dirname, "..");

// Chunks are named by their content, so those of earlier builds would pile up and be packed.
rmSync(resolve(root, "dist"), { recursive: true, force: true });

// Split, so that each command loads only its own code and packages.
await build({
  absWorkingDir: root,
  entryPoints: { regraft: "cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  plugins: [bundleTransformers],
  logLevel: "warning",
});
