import type { Person } from "@/lib/base/permissions";
import { Refusal } from "@/lib/base/refusal";
import { seal } from "@/lib/base/secret";
import type { Keys, Queries } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { readSettings, type Settings } from "@/lib/store/settings/settings";
import { stored } from "@/lib/store/stored/stored";

/** `db` may be a transaction. */
export type SettingsKeys = { db: Queries; secret: Buffer };

const NAMES = {
  provider: "the provider",
  baseUrl: "the endpoint's address",
  sealedKey: "the API key",
  agentModel: "the agent model",
  judgeModel: "the judge model",
  proposerModel: "the patch writer",
  builtInJudge: "the built-in judge",
  prices: "the prices",
  limits: "the limits",
  sensoUrl: "Senso's address",
  sealedSensoKey: "Senso's key",
  guildWorkspace: "the Guild workspace",
  guildAgent: "the Guild agent",
  sealedGuildKey: "Guild's key",
  thorough: "thorough replays",
  probesOthers: "probing of other agents",
  indexKind: "the memory index",
  indexUrl: "the index's address",
  indexCollection: "the index's collection",
  sealedIndexKey: "the index's key",
} satisfies Partial<Record<keyof Settings, string>>;

type Field = keyof typeof NAMES;

/** A key is never written down, and an address only by its host, since its path may hold one. */
function inWords(field: Field, value: Settings[Field]): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (!value) return "none";
  if (field.startsWith("sealed")) return "a key";
  if (field.endsWith("Url")) return new URL(value).host;
  if (field !== "limits") return value;
  return Object.entries(stored("limits", value))
    .map(([scope, { requests, tokens, cost }]) => `${scope}: ${requests} requests, ${tokens} tokens, $${cost}`)
    .join("; ");
}

/** Makes a save one transaction, with an entry in the audit log that says what it changed. */
export function audited<Input>(
  save: (keys: SettingsKeys, input: Input) => Promise<void>,
): (context: Keys & { person: Person }, input: Input) => Promise<void> {
  return ({ db, secret, person }, input) =>
    db.$transaction(async (tx) => {
      const before = await readSettings(tx);
      await save({ db: tx, secret }, input);
      const after = await readSettings(tx);
      const changed = (Object.keys(NAMES) as Field[]).filter((field) => before[field] !== after[field]);
      if (changed.length === 0) return;
      const changes = changed.map((field) => [
        NAMES[field],
        `${inWords(field, before[field])} → ${inWords(field, after[field])}`,
      ]);
      await audit(tx, {
        kind: "settings",
        by: person.name,
        summary: `Changed ${new Intl.ListFormat("en-GB").format(changed.map((field) => NAMES[field]))}.`,
        path: "/settings",
        evidence: Object.fromEntries(changes),
      });
    });
}

/** A null `entered` keeps the saved key, and empty text removes it. A saved key never follows to another address. */
export function keyToSave(
  secret: Buffer,
  entered: string | null,
  saved: { sealed: string | null; hasMoved?: boolean; name?: string },
): string | null {
  const { sealed, hasMoved, name = "key" } = saved;
  if (entered !== null) return entered ? seal(secret, entered) : null;
  if (sealed && hasMoved)
    throw new Refusal(`The saved ${name} belongs to the old address. Enter a key for the new one, or remove it.`);
  return sealed;
}
