import { unseal } from "@/lib/auth/secret";
import { clientFor, type Dograh } from "@/lib/dograh/connect";
import type { Keys } from "@/lib/server/keys";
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
