import { Refusal } from "@/lib/base/refusal";
import { seal } from "@/lib/base/secret";
import { connect, type Dograh } from "@/lib/dograh/connect";
import { listWorkflows } from "@/lib/dograh/library";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { Connection, Prisma } from "@/lib/store/generated/client";
import { audit } from "@/lib/store/queries/audit";
import { syncNow } from "./start-sync";

const PAGE = "/settings/connections";

export async function requireConnection(db: Queries, id: string): Promise<Connection> {
  const connection = await db.connection.findUnique({ where: { id } });
  if (!connection) throw new Refusal("This connection no longer exists.");
  return connection;
}

const sealed = (secret: Buffer, { key }: Dograh): Pick<Connection, "sealedKey" | "keyEnding"> => ({
  sealedKey: seal(secret, key),
  keyEnding: key.length > 12 ? key.slice(-4) : "",
});

/** Saves the connection once Dograh has accepted the key. One that was never given an agent is replaced. */
export async function addConnection(
  { db, secret }: Keys,
  { url, key, readOnly }: { url: string; key: string; readOnly: boolean },
  by: string,
): Promise<{ connectionId: string; found: number }> {
  const dograh = await connect(url, key);
  const found = (await listWorkflows(dograh)).length;
  return db.$transaction(async (tx) => {
    await tx.connection.deleteMany({ where: { url: dograh.address, links: { none: {} } } });
    const { id } = await tx.connection.create({ data: { url: dograh.address, readOnly, ...sealed(secret, dograh) } });
    const summary = `Connected Dograh at ${dograh.address}${readOnly ? ", read-only" : ""}.`;
    await audit(tx, { kind: "connection", by, summary, path: PAGE });
    return { connectionId: id, found };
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

/** The new key must belong to the same organisation, which is so when it sees an agent that is connected. */
export async function replaceKey({ db, secret }: Keys, id: string, key: string, by: string): Promise<void> {
  const dograh = await connect((await requireConnection(db, id)).url, key);
  const seen = await listWorkflows(dograh);
  const links = await db.dograhLink.findMany({ where: { connectionId: id } });
  if (links.length > 0 && !links.some(({ workflowId }) => seen.some((workflow) => workflow.id === workflowId))) {
    throw new Refusal("This key sees none of the connected agents. Make one in the organisation that owns them.");
  }
  await changeConnection(db, id, sealed(secret, dograh), { by, what: "Replaced the API key" });
  for (const { agentId } of links) await syncNow(db, agentId);
}

/** The key is deleted. The agents keep what they have, as agents from files do. */
export function disconnect(db: Database, id: string, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { url } = await requireConnection(tx, id);
    const agent = { link: { connectionId: id } };
    if ((await tx.releaseIntent.count({ where: { agent, openFor: { not: null } } })) > 0) {
      throw new Refusal("A release to this Dograh is unfinished. Finish it on the agent's Versions page first.");
    }
    await tx.connection.delete({ where: { id } });
    await audit(tx, { kind: "connection", by, summary: `Disconnected Dograh at ${url}.`, path: PAGE });
  });
}
