import type { z } from "zod";
import { indexSettingsSchema } from "@/lib/memory/indexes/open-index";
import { readSettings, writeSettings } from "@/lib/store/settings";
import type { SettingsKeys } from "./change-settings";
import { keyToSave } from "./key-to-save";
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
  const sealedIndexKey = keyToSave(secret, apiKey, { sealed: saved.sealedIndexKey, hasMoved: saved.indexUrl !== url });
  await writeSettings(db, { indexKind: kind, indexUrl: url, indexCollection: collection, sealedIndexKey });
}
