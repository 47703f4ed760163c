import { DAY_MS, HOUR_MS } from "@/lib/base/durations";
import type { Person } from "@/lib/base/permissions";
import { publicUrl } from "@/lib/base/public-url";
import { digestOf, isSame } from "@/lib/base/secret";
import type { Keys } from "@/lib/store/database";

export const LINK_MS = { invitation: 7 * DAY_MS, reset: HOUR_MS };

type LinkHolder = Person & { email: string; hasPassword: boolean; madeAt: Date };

const signed = (secret: Buffer, claim: string): string => `${claim}.${digestOf(secret, `password link ${claim}`)}`;

/** A link with which one person chooses a password, once. It is signed, not stored, so making it needs only the key. */
export function passwordLink(secret: Buffer, userId: string, lastsMs: number, now = Date.now()): string {
  return `${publicUrl()}/join?token=${signed(secret, [userId, now, now + lastsMs].join("."))}`;
}

/** Whom a link is for, or null when it is forged, out of date, used or replaced. */
export async function linkHolder({ db, secret }: Keys, token: string): Promise<LinkHolder | null> {
  const [id = "", made, expires] = token.split(".");
  if (!isSame(secret, token, signed(secret, [id, made, expires].join("."))) || Number(expires) < Date.now())
    return null;
  const madeAt = new Date(Number(made));
  const user = await db.user.findFirst({
    where: { id, linksAfter: { lt: madeAt } },
    select: { id: true, name: true, email: true, role: true, client: true, accounts: { select: { id: true } } },
  });
  if (!user) return null;
  const { accounts, ...person } = user;
  return { ...person, hasPassword: accounts.length > 0, madeAt };
}
