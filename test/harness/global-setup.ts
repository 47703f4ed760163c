import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Prepared databases last for one run, so none outlives the code that made it. */
export default function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), "regraft-prepared-"));
  project.provide("preparedFolder", folder);
  return () => rmSync(folder, { recursive: true });
}
