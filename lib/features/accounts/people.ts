import type { z } from "zod";
import { covers, describeAccess } from "@/lib/base/permissions";
import { Refusal } from "@/lib/base/refusal";
import type { Keys } from "@/lib/store/database";
import { type Database, isDuplicate, type Queries } from "@/lib/store/database";
import type { User } from "@/lib/store/generated/client";
import { agentName } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { OWNER_ID, ownerHasPassword } from "./owner";
import { LINK_MS, passwordLink } from "./password-links";
import type { accessChangeSchema, groupingSchema, invitationSchema } from "./schemas";

const path = "/settings/people";

export function refuseTakenAddress(error: unknown): never {
  throw isDuplicate(error) ? new Refusal("Someone here already has this e-mail address.") : error;
}

async function requireMember(tx: Queries, id: string): Promise<User> {
  if (id === OWNER_ID) throw new Refusal("The owner's access cannot be changed.");
  const user = await tx.user.findUnique({ where: { id } });
  if (!user) throw new Refusal("This person has been removed.");
  return user;
}

/** Answers with the link to pass on. */
export async function invite(
  { db, secret }: Keys,
  input: z.infer<typeof invitationSchema>,
  by: string,
): Promise<string> {
  // Until then, anyone who can read the server's output can sign in as the owner.
  if (!(await ownerHasPassword(db))) throw new Refusal("Set your own password first, under Your account.");
  return db
    .$transaction(async (tx) => {
      const { id, name } = await tx.user.create({ data: { ...input, linksAfter: new Date(0) } });
      await audit(tx, { kind: "access", by, path, summary: `${name} was invited as ${describeAccess(input)}.` });
      return passwordLink(secret, id, LINK_MS.invitation);
    })
    .catch(refuseTakenAddress);
}

/** For a lost invitation or a forgotten password. Earlier links stop working. */
export function renewLink({ db, secret }: Keys, userId: string, by: string): Promise<string> {
  return db.$transaction(async (tx) => {
    const { name } = await requireMember(tx, userId);
    const now = Date.now();
    await tx.user.update({ where: { id: userId }, data: { linksAfter: new Date(now) } });
    await audit(tx, { kind: "access", by, path, summary: `${name} was given a link to choose a password.` });
    const hasJoined = (await tx.account.count({ where: { userId } })) > 0;
    return passwordLink(secret, userId, hasJoined ? LINK_MS.reset : LINK_MS.invitation, now + 1);
  });
}

/** Holds from the person's next request. Their tokens that would now allow more than they may do are revoked. */
export function changeAccess(db: Database, input: z.infer<typeof accessChangeSchema>, by: string): Promise<void> {
  const { userId, ...access } = input;
  return db.$transaction(async (tx) => {
    const before = await requireMember(tx, userId);
    await tx.user.update({ where: { id: userId }, data: access });
    const beyond = (await tx.apiToken.findMany({ where: { userId } })).filter((token) => !covers(access, token));
    await tx.apiToken.deleteMany({ where: { id: { in: beyond.map(({ id }) => id) } } });
    const summary = `${before.name} is now ${describeAccess(access)}, and was ${describeAccess(before)}.`;
    await audit(tx, { kind: "access", by, path, summary, evidence: { "Tokens revoked": beyond.length } });
  });
}

/** Their sessions, tokens and links go with them. What they decided stays, under their name. */
export function removePerson(db: Database, userId: string, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { name } = await requireMember(tx, userId);
    await tx.user.delete({ where: { id: userId } });
    await audit(tx, { kind: "access", by, path, summary: `${name} was removed.` });
  });
}

export function groupAgent(
  db: Database,
  { agentId, client }: z.infer<typeof groupingSchema>,
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const name = await agentName(tx, agentId);
    await tx.agent.update({ where: { id: agentId }, data: { client } });
    const summary = `${name} now belongs to ${client ?? "no client"}.`;
    await audit(tx, { kind: "access", agentId, by, path, summary });
  });
}
