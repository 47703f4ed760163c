import { Refusal } from "@/lib/base/refusal";
import { seal } from "@/lib/base/secret";
import { connect, type Dograh, versionOf } from "@/lib/dograh/connect";
import { type ListedWorkflow, listWorkflows } from "@/lib/dograh/library";
import { newerThanTested } from "@/lib/dograh/tested-version";
import { eachApart } from "@/lib/features/shared/chore";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { Connection, Prisma } from "@/lib/store/generated/client";
import { audit } from "@/lib/store/queries/audit";
import { clientOf } from "@/lib/store/queries/dograh-link";
import { hasAgentOf } from "./known-again";
import { syncNow } from "./start-sync";

const PAGE = "/settings/connections";

export async function requireConnection(db: Queries, id: string): Promise<Connection> {
  const connection = await db.connection.findUnique({ where: { id } });
  if (!connection) throw new Refusal("This connection no longer exists.");
  return connection;
}

type Access = { url: string; key: string };

/** `connectedAt` is the address at which this Dograh is connected already. */
export type Tested = { found: number; connectedAt: string | null; newer: string | null };

function rowOf(
  secret: Buffer,
  { address, key, version }: Awaited<ReturnType<typeof connect>>,
): Pick<Connection, "url" | "sealedKey" | "keyEnding" | "version"> {
  return { url: address, version, sealedKey: seal(secret, key), keyEnding: key.length > 12 ? key.slice(-4) : "" };
}

async function connectionTo(db: Queries, dograh: Dograh, listed: ListedWorkflow[]): Promise<Connection | undefined> {
  for (const connection of await db.connection.findMany())
    if (await hasAgentOf(db, dograh, listed, connection.id)) return connection;
}

/** Saves nothing. */
export async function testDograh({ db }: Keys, { url, key }: Access): Promise<Tested> {
  const dograh = await connect(url, key);
  const listed = await listWorkflows(dograh);
  const connectedAt = (await connectionTo(db, dograh, listed))?.url ?? null;
  return { found: listed.length, connectedAt, newer: newerThanTested(dograh.version) };
}

/** A Dograh that is connected already keeps its connection, and stays read-only. One with no agent yet is replaced. */
export async function addConnection(
  keys: Keys,
  { url, key, readOnly }: Access & { readOnly: boolean },
  by: string,
): Promise<{ connectionId: string; found: number }> {
  const { db, secret } = keys;
  const dograh = await connect(url, key);
  const listed = await listWorkflows(dograh);
  const known = await connectionTo(db, dograh, listed);
  if (known) {
    await saveAccess(db, known, { ...rowOf(secret, dograh), readOnly: readOnly || known.readOnly }, by);
    return { connectionId: known.id, found: listed.length };
  }
  return db.$transaction(async (tx) => {
    await tx.connection.deleteMany({ where: { url: dograh.address, links: { none: {} } } });
    const { id } = await tx.connection.create({ data: { readOnly, ...rowOf(secret, dograh) } });
    const summary = `Connected Dograh at ${dograh.address}${readOnly ? ", read-only" : ""}.`;
    await audit(tx, { kind: "connection", by, summary, path: PAGE });
    return { connectionId: id, found: listed.length };
  });
}

export function changeConnection(
  db: Database,
  id: string,
  data: Prisma.ConnectionUpdateInput,
  { by, what }: { by: string; what: string },
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { url } = await requireConnection(tx, id);
    await tx.connection.update({ where: { id }, data });
    await audit(tx, { kind: "connection", by, summary: `${what} for Dograh at ${url}.`, path: PAGE });
  });
}

async function saveAccess(db: Database, { id, url }: Connection, data: Partial<Connection>, by: string): Promise<void> {
  const what = data.url === url ? "Replaced the API key" : `Changed the address to ${data.url}, with its key,`;
  await changeConnection(db, id, data, { by, what });
  for (const { agentId } of await db.dograhLink.findMany({ where: { connectionId: id } })) await syncNow(db, agentId);
}

/** Gives a connection a new key, and with `url` a new address. The saved key is never sent to another address. */
export async function changeDograhAccess(
  { db, secret }: Keys,
  id: string,
  { url, key }: { url?: string; key: string },
  by: string,
): Promise<void> {
  const connection = await requireConnection(db, id);
  const dograh = await connect(url ?? connection.url, key);
  const listed = await listWorkflows(dograh);
  if ((await db.dograhLink.count({ where: { connectionId: id } })) > 0 && !(await hasAgentOf(db, dograh, listed, id))) {
    const other = dograh.address === connection.url ? "Make one" : "Check that it is the same Dograh, and make a key";
    throw new Refusal(`This key sees none of the connected agents. ${other} in the organisation that owns them.`);
  }
  await saveAccess(db, connection, rowOf(secret, dograh), by);
}

/** Dograh is updated without a word to Regraft. A failure here shows in its agents' syncs. */
export async function noteDograhVersions({ db, secret }: Keys, signal: AbortSignal): Promise<void> {
  await eachApart(await db.connection.findMany(), async (connection) => {
    const version = await versionOf(clientOf(secret, connection, signal)).catch(() => connection.version);
    if (version !== connection.version)
      await db.connection.updateMany({ where: { id: connection.id }, data: { version } });
  });
}

/** The key is deleted. The agents keep what they have, as agents from files do. */
export function disconnect(db: Database, id: string, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { url } = await requireConnection(tx, id);
    const agent = { link: { connectionId: id } };
    if ((await tx.releaseIntent.count({ where: { agent, openFor: { not: null } } })) > 0) {
      throw new Refusal("A release to this Dograh is unfinished. Finish it on the agent's Versions page first.");
    }
    await tx.releaseIntent.deleteMany({ where: { agent, sealedDraft: null } });
    await tx.connection.delete({ where: { id } });
    await audit(tx, { kind: "connection", by, summary: `Disconnected Dograh at ${url}.`, path: PAGE });
  });
}
