import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import type { FixStore } from "@/lib/engine/memory/fix-store";
import { actianServer } from "./actian";
import { embeddedIndex } from "./embedded";
import type { FixIndex } from "./fix-index";
import { qdrantServer } from "./qdrant";
import { serverIndex } from "./server-index";

const TIMEOUT_MS = 2_000;
const COLLECTION = "regraft_fixes";

const SERVERS = {
  qdrant: { title: "Qdrant", connect: qdrantServer },
  actian: { title: "Actian VectorAI DB", connect: actianServer },
};

export const indexSettingsSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("embedded") }),
  z.object({
    kind: z.enum(["qdrant", "actian"]),
    url: z.url({ protocol: /^https?$/, error: "The address must start with http:// or https://." }),
    apiKey: z
      .string()
      .regex(/^[!-~]*$/, "The key holds a space or a character that no key has.")
      .optional(),
    collection: z
      .string()
      .regex(/^[\w-]{1,100}$/, "A collection's name takes letters, digits, - and _.")
      .optional(),
    timeoutMs: z.number().positive().optional(),
  }),
]);

export type IndexSettings = z.infer<typeof indexSettingsSchema>;

export function openIndex(store: FixStore, settings: IndexSettings = { kind: "embedded" }): FixIndex {
  if (settings.kind === "embedded") return embeddedIndex(store);
  const { apiKey, collection = COLLECTION, timeoutMs = TIMEOUT_MS } = settings;
  const connection = { url: new URL(settings.url), apiKey: apiKey || undefined, collection, timeoutMs };
  const { title, connect } = SERVERS[settings.kind];
  return serverIndex(title, connection, connect(connection));
}

export function indexSettingsFromEnv(env: Record<string, string | undefined>): IndexSettings {
  const kind = env.REGRAFT_INDEX?.trim().toLowerCase() || "embedded";
  if (kind !== "embedded" && !Object.hasOwn(SERVERS, kind)) {
    throw new InputError("REGRAFT_INDEX", null, "it must be embedded, qdrant or actian.");
  }
  const [url, apiKey, collection] = ["URL", "KEY", "COLLECTION"].map(
    (name) => env[`REGRAFT_INDEX_${name}`]?.trim() || undefined,
  );
  const { data, error } = indexSettingsSchema.safeParse({ kind, url, apiKey, collection });
  if (data) return data;
  const [issue] = error.issues;
  const name = String(issue?.path[0]).replace("apiKey", "key").toUpperCase();
  throw new InputError(`REGRAFT_INDEX_${name}`, null, issue?.message ?? error.message);
}
