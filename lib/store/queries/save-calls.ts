import { giveWay } from "@/lib/base/give-way";
import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import { callWithoutCards } from "@/lib/engine/calls/call-without-cards";
import { callerLabel } from "@/lib/engine/calls/caller";
import { searchWordsOf } from "@/lib/engine/calls/search-words";
import { CALLS_AT_ONCE, inBatches } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import { storableText } from "@/lib/store/drivers/client";
import { hashOf } from "@/lib/store/hash";

const OPENING_LENGTH = 160;
/** PostgreSQL cannot index much longer text. */
const NAME_LENGTH = 200;

/** `name` is the call's id, with a suffix when a different call of the agent already has that id. */
type SavedCall = { id: number; name: string; added: boolean };

/** What was said and when. The route is left out, since a guessed one depends on the version it is read against. */
export const identityOf = (call: Call): string =>
  hashOf([call.id, call.startedAt, call.turns.map((turn) => [turn.caller, turn.reply])]);

/** A time in the future is as good as no date. So is the year 0, which some programs write for none. */
function startOf(call: Call): Date {
  const [given, now] = [new Date(call.startedAt ?? ""), new Date()];
  return Number(given) > 0 && given < now ? given : now;
}

/** Raise it when masking finds more, or the search looks through more. Stored calls are then read again. */
export const INDEX_VERSION: number = 1;

/** What is stored of a call that has been masked, in its row and beside its transcript. */
export function storedFormOf(call: Call): {
  row: { opening: string; caller: string; indexed: number };
  transcript: { words: string; body: string };
} {
  const shortened = (text: string): string => storableText(text.slice(0, OPENING_LENGTH));
  const opening = shortened(call.turns.find((turn) => turn.caller)?.caller ?? "");
  return {
    row: { opening, caller: shortened(callerLabel(call)), indexed: INDEX_VERSION },
    transcript: { words: searchWordsOf(call), body: JSON.stringify(call) },
  };
}

/** The newest first, back to the one that was live at this time. */
async function versionsSince(db: Queries, agentId: string, time: number): Promise<{ id: string; createdAt: Date }[]> {
  const orderBy = { number: "desc" } as const;
  const first = await db.version.findFirst({
    where: { agentId, createdAt: { lte: new Date(time) } },
    select: { number: true },
    orderBy,
  });
  return db.version.findMany({
    where: { agentId, number: { gte: first?.number } },
    select: { id: true, createdAt: true },
    orderBy,
  });
}

/** One batch, inside a transaction. */
export async function saveBatch(db: Queries, agentId: string, calls: Call[], ranOn?: string): Promise<SavedCall[]> {
  const entries = calls
    .map(callWithoutCards)
    .map((call) => ({ call: { ...call, id: storableText(call.id.slice(0, NAME_LENGTH)) }, hash: identityOf(call) }));
  const select = { id: true, name: true, hash: true };
  const known = await db.call.findMany({ where: { agentId, hash: { in: entries.map(({ hash }) => hash) } }, select });
  const namesakes = await db.call.findMany({
    where: { agentId, name: { in: entries.map(({ call }) => call.id) } },
    select,
  });
  const names = new Set(namesakes.map(({ name }) => name));
  const saved = new Map(known.map((row) => [row.hash, row]));

  const fresh = new Map<string, Call>();
  for (const { call, hash } of entries) {
    if (saved.has(hash) || fresh.has(hash)) continue;
    fresh.set(hash, names.has(call.id) ? { ...call, id: `${call.id}~${hash.slice(0, 8)}` } : call);
    names.add(call.id);
  }
  const forms = new Map([...fresh].map(([hash, call]) => [hash, storedFormOf(call)]));
  const formOf = (hash: string): ReturnType<typeof storedFormOf> => required(forms.get(hash), "the call");
  const earliest = Math.min(Date.now(), ...[...fresh.values()].map((call) => Number(startOf(call))));
  const versions = ranOn ? [] : await versionsSince(db, agentId, earliest);
  const rows = await db.call.createManyAndReturn({
    select,
    data: [...fresh].map(([hash, call]) => {
      const startedAt = startOf(call);
      const liveThen = versions.find((version) => version.createdAt <= startedAt) ?? versions.at(-1);
      const versionId = ranOn ?? required(liveThen, "a version").id;
      return { agentId, versionId, name: call.id, hash, simulated: call.simulated, startedAt, ...formOf(hash).row };
    }),
  });
  await db.transcript.createMany({ data: rows.map(({ id, hash }) => ({ callId: id, ...formOf(hash).transcript })) });
  for (const row of rows) saved.set(row.hash, row);
  return entries.map(({ hash }) => ({ ...required(saved.get(hash), "the saved call"), added: fresh.delete(hash) }));
}

/** Stores each call once, on the version `ranOn` or else the one live when it began. Answers in the order given. */
export async function saveCalls(db: Database, agentId: string, calls: Call[], ranOn?: string): Promise<SavedCall[]> {
  const saved: SavedCall[] = [];
  for await (const batch of inBatches(calls, CALLS_AT_ONCE)) {
    await giveWay();
    saved.push(...(await db.$transaction((tx) => saveBatch(tx, agentId, batch, ranOn))));
  }
  return saved;
}
