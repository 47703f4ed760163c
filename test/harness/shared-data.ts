import { existsSync } from "node:fs";
import { resolve } from "node:path";

const root = resolve(import.meta.dirname, "../../../shared/data");

/** Tests on outside data are skipped where it is not beside the checkout. */
export const hasSharedData = existsSync(root);

export const sharedPath = (...parts) => resolve(root, ...parts);
