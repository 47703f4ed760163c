import { statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { findKey } from "@/lib/store/drivers/sealing-key";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { VIEWS } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";
import { saveSettings, settingsSchema } from "./save-models";

const SAVED = {
  baseUrl: "https://saved.example/v1",
  apiKey: "sk-saved",
  agentModel: "a",
  judgeModel: "",
  proposerModel: "",
  provider: "",
  prices: "",
};

async function openKeys() {
  const { db, folder, secret } = await scratchStore();
  return { db, folder, secret };
}

afterEach(() => vi.unstubAllEnvs());

it("keeps the key encrypted, out of every view, and through a save that leaves it alone", async () => {
  const keys = await openKeys();
  await saveSettings(keys, SAVED);
  await saveSettings(keys, { ...SAVED, apiKey: null, agentModel: "b" });

  expect(JSON.stringify([await keys.db.settings.findMany(), await VIEWS.settings(keys.db, {})])).not.toContain(
    "sk-saved",
  );
  const afterRestart = { ...keys, secret: findKey(keys.folder) };
  expect(await modelSettings(afterRestart)).toMatchObject({
    models: { apiKey: "sk-saved", agentModel: "b" },
  });
  await expect(modelSettings({ ...keys, secret: Buffer.alloc(32) })).rejects.toThrow("Enter it again");
});

it.skipIf(process.platform === "win32")("keeps the folder's secret from other users", async () => {
  expect(statSync(join((await openKeys()).folder, "secret.key")).mode & 0o077).toBe(0);
});

it("never sends a key to an address that it was not given for", async () => {
  vi.stubEnv("OPENAI_BASE_URL", "https://environment.example/v1");
  vi.stubEnv("OPENAI_API_KEY", "sk-environment");
  const keys = await openKeys();
  expect((await modelSettings(keys)).models).toMatchObject({
    baseUrl: "https://environment.example/v1",
    apiKey: "sk-environment",
  });

  await saveSettings(keys, SAVED);
  await expect(saveSettings(keys, { ...SAVED, baseUrl: "https://other.example", apiKey: null })).rejects.toThrow(
    "old address",
  );
  await saveSettings(keys, { ...SAVED, apiKey: "" });
  expect((await modelSettings(keys)).models).toMatchObject({ baseUrl: SAVED.baseUrl, apiKey: undefined });
});

it.each([
  ["api.example.com", "must start with http"],
  ["https://me:secret@api.example.com", "not in the address"],
])("explains what is wrong with the address %s", (baseUrl, message) => {
  expect(settingsSchema.safeParse({ ...SAVED, baseUrl }).error.issues[0].message).toContain(message);
});
