import type { z } from "zod";
import { covers, describeAccess, type Person } from "@/lib/base/permissions";
import { notAllowed, Refusal } from "@/lib/base/refusal";
import { digestOf, newToken } from "@/lib/base/secret";
import type { Database, Keys } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { tokensOf } from "@/lib/store/queries/subjects";
import type { newTokenSchema } from "./schemas";

const path = "/settings/tokens";

/** So that a busy token does not cost a write for every request. */
const USE_NOTED_EVERY_MS = 60_000;

/** Answers with the token. Only its digest is kept. */
export async function createToken(
  { db, secret }: Keys,
  input: z.infer<typeof newTokenSchema>,
  maker: Person,
): Promise<string> {
  if (!covers(maker, input)) throw notAllowed();
  const token = `rgt_${newToken()}`;
  const data = { ...input, userId: maker.id, digest: digestOf(secret, token), ending: token.slice(-4) };
  await db.$transaction(async (tx) => {
    await tx.apiToken.create({ data });
    const summary = `The API token "${input.name}" was made, as ${describeAccess(input)}.`;
    await audit(tx, { kind: "access", by: maker.name, path, summary });
  });
  return token;
}

export function revokeToken(db: Database, id: string, person: Person): Promise<void> {
  return db.$transaction(async (tx) => {
    const token = await tx.apiToken.findFirst({ where: { id, ...tokensOf(person) } });
    if (!token) throw person.role === "owner" ? new Refusal("This token is already revoked.") : notAllowed();
    await tx.apiToken.delete({ where: { id } });
    await audit(tx, { kind: "access", by: person.name, path, summary: `The API token "${token.name}" was revoked.` });
  });
}

/** Who acts when this token is used: its maker, with the token's access. */
export async function bearerOf({ db, secret }: Keys, text: string): Promise<Person | null> {
  const token = await db.apiToken.findUnique({ where: { digest: digestOf(secret, text) }, include: { user: true } });
  if (!token || !covers(token.user, token)) return null;
  const { id, name, role, client, user, lastUsedAt } = token;
  if (Date.now() - Number(lastUsedAt) > USE_NOTED_EVERY_MS) {
    await db.apiToken.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });
  }
  return { id, name: `${user.name}, through the token "${name}"`, role, client };
}
