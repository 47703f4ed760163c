import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const GROUPS = ["engine", "features"];

const entriesOf = (folder) => readdirSync(join(ROOT, "lib", folder)).filter((name) => !name.startsWith("."));

it("lists in layers.grit everything in lib/, lib/engine and lib/features, since Biome sees only imports", () => {
  const [, order] = readFileSync(join(ROOT, "layers.grit"), "utf8").match(/\$order = " (.*) "/);
  const found = entriesOf("").flatMap((name) =>
    GROUPS.includes(name) ? entriesOf(name).map((inner) => `${name}/${inner}`) : name,
  );
  expect(found.sort()).toEqual(order.split(" ").sort());
});
