import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PROGRAM } from "@/test/harness/program";
import { scratchFolder, scratchStore } from "@/test/harness/workshop";

const regraft = (...args) => spawnSync(process.execPath, [PROGRAM, ...args], { encoding: "utf8" });

it("backs up a folder that is in use, restores it once, and says where the key belongs", async () => {
  const { db, folder } = await scratchStore({ url: "" });
  await db.agent.create({ data: { name: "Shop", tools: "[]" } });
  const [file, restored] = [join(scratchFolder(), "monday.backup"), scratchFolder()];

  expect(JSON.parse(regraft("backup", file, "--data", folder, "--json").stdout).rows).toMatchObject({ Agent: 1 });
  expect(regraft("restore", file, "--data", restored)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`put it at ${join(restored, "secret.key")}`),
  });
  expect(regraft("restore", file, "--data", restored)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already holds data"),
  });
});

it("starts no worker on SQLite", () => {
  expect(regraft("worker")).toMatchObject({ status: 2, stderr: expect.stringContaining("DATABASE_URL: is not set") });
});
