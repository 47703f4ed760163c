import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

function rootAbove(folder: string): string {
  return existsSync(join(folder, "package.json")) || folder === dirname(folder) ? folder : rootAbove(dirname(folder));
}

/** Where Regraft's own files are, whether this runs from source or from the bundle. */
export const PACKAGE_ROOT = rootAbove(import.meta.dirname);
