import { unseal } from "@/lib/base/secret";
import { clientFor, type Dograh } from "@/lib/dograh/connect";
import type { Keys, Queries } from "@/lib/store/database";
import type { Connection } from "@/lib/store/generated/client";

export type Connected = { dograh: Dograh; workflowId: number; readOnly: boolean };

export function clientOf(secret: Buffer, { url, sealedKey, readOnly }: Connection, signal?: AbortSignal): Dograh {
  return clientFor({ address: url, key: unseal(secret, sealedKey), readOnly, signal });
}

/** Null for an agent that came from files. It sends no request. */
export async function openDograh(
  { db, secret }: Keys,
  agentId: string,
  signal?: AbortSignal,
): Promise<Connected | null> {
  const link = await db.dograhLink.findUnique({ where: { agentId }, include: { connection: true } });
  if (!link) return null;
  const { connection, workflowId } = link;
  return { dograh: clientOf(secret, connection, signal), workflowId, readOnly: connection.readOnly };
}

/** Dograh's own Compose file serves the API on port 8000 and the editor on 3010. */
export function editorUrlOf({ url, editorUrl }: Pick<Connection, "url" | "editorUrl">): string {
  return editorUrl ?? url.replace(/:8000$/, ":3010").replace("//api.dograh.com", "//app.dograh.com");
}

/** The agent's page in Dograh's editor, or that of one call's run. Null for what did not come from Dograh. */
export async function dograhPage(db: Queries, agentId: string, callId?: number): Promise<string | null> {
  const link = await db.dograhLink.findUnique({ where: { agentId }, include: { connection: true } });
  if (!link) return null;
  const page = `${editorUrlOf(link.connection)}/workflow/${link.workflowId}`;
  if (callId === undefined) return page;
  const run = await db.dograhRun.findFirst({ where: { callId } });
  return run && `${page}/run/${run.runId}`;
}
