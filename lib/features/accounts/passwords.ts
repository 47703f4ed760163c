import { hashPassword, verifyPassword } from "better-auth/crypto";
import type { z } from "zod";
import type { Person } from "@/lib/base/permissions";
import { Denial, Refusal } from "@/lib/base/refusal";
import type { Database, Keys } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { OWNER_ID } from "./owner";
import { linkHolder } from "./password-links";
import { refuseTakenAddress } from "./people";
import type { joinSchema, NewPassword, passwordChangeSchema } from "./schemas";

const OUT_OF_DATE = "This link is out of date or has been used. Ask the owner for a new one.";

/** Ends the person's sessions and links. Of two requests that proved themselves at `provedAt`, one wins. */
async function setPassword(
  db: Database,
  { id, name }: Person,
  input: NewPassword,
  { provedAt, did }: { provedAt: Date; did: string },
): Promise<void> {
  const password = await hashPassword(input.password);
  const profile = id === OWNER_ID ? input.profile : undefined;
  if (id === OWNER_ID && !profile) throw new Denial(400, "Enter your name and e-mail address.");
  const by = profile?.name ?? name;
  const linksAfter = new Date(Math.max(Date.now(), provedAt.getTime()));
  await db
    .$transaction(async (tx) => {
      const where = { id, linksAfter: { lt: provedAt } };
      const { count } = await tx.user.updateMany({ where, data: { ...profile, linksAfter } });
      if (count === 0) throw new Refusal("The password was changed a moment ago. Sign in with the new one.");
      const create = { userId: id, accountId: id, providerId: "credential", password };
      await tx.account.upsert({ where: { userId: id }, create, update: { password } });
      await tx.session.deleteMany({ where: { userId: id } });
      await audit(tx, { kind: "access", by, summary: `${by} ${did}.` });
    })
    .catch(refuseTakenAddress);
}

/** Answers with the id of the person whom the link was for. */
export async function setPasswordByLink(keys: Keys, input: z.infer<typeof joinSchema>): Promise<string> {
  const holder = await linkHolder(keys, input.token);
  if (!holder) throw new Denial(401, OUT_OF_DATE);
  const did = holder.hasPassword ? "chose a new password through a link" : "joined and chose a password";
  await setPassword(keys.db, holder, input, { provedAt: holder.madeAt, did });
  return holder.id;
}

/** Only an owner who came in by the printed link has no password to give. */
export async function changePassword(
  db: Database,
  person: Person,
  input: z.infer<typeof passwordChangeSchema>,
): Promise<void> {
  const provedAt = new Date();
  const hash = (await db.account.findUnique({ where: { userId: person.id } }))?.password;
  if (hash && !(await verifyPassword({ hash, password: input.current ?? "" }))) {
    throw new Denial(403, "The current password is wrong.");
  }
  await setPassword(db, person, input, { provedAt, did: hash ? "changed their password" : "set a password" });
}
