import type { z } from "zod";
import { seal } from "@/lib/auth/secret";
import { indexSettingsSchema } from "@/lib/memory/indexes/open-index";
import { readSettings, writeSettings } from "@/lib/store/settings";
import type { SettingsKeys } from "./change-settings";
import { Refusal } from "./refusal";
import type { indexFormSchema } from "./settings";

export async function saveIndex({ db, secret }: SettingsKeys, input: z.infer<typeof indexFormSchema>): Promise<void> {
  const { kind, url, collection, apiKey } = input;
  if (kind === "" || kind === "embedded") {
    return writeSettings(db, { indexKind: kind, indexUrl: "", indexCollection: "", sealedIndexKey: null });
  }
  const { error } = indexSettingsSchema.safeParse({
    kind,
    url,
    collection: collection || undefined,
    apiKey: apiKey || undefined,
  });
  if (error) throw new Refusal(error.issues.map(({ message }) => message).join(" "));
  const saved = await readSettings(db);
  if (apiKey === null && saved.sealedIndexKey && saved.indexUrl !== url) {
    throw new Refusal("The saved key belongs to the old address. Enter a key for the new one, or remove it.");
  }
  const sealed = apiKey === null ? saved.sealedIndexKey : apiKey && seal(secret, apiKey);
  await writeSettings(db, {
    indexKind: kind,
    indexUrl: url,
    indexCollection: collection,
    sealedIndexKey: sealed || null,
  });
}
