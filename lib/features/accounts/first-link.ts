import { DAY_MS } from "@/lib/base/durations";
import { publicUrl } from "@/lib/base/public-url";
import { isSame, newToken } from "@/lib/base/secret";
import type { Keys } from "@/lib/store/database";
import { ownerHasPassword } from "./owner";

const LASTS_MS = DAY_MS;

/** `url` is null once the owner has a password. */
export type FirstLink = { url: string | null; opens(token: string): Promise<boolean> };

/** The link that `regraft serve` prints. Logs get collected, so it ends with the process, a day, or the owner's password. */
export async function firstLink({ db, secret }: Keys): Promise<FirstLink> {
  const own = newToken();
  const endsAt = Date.now() + LASTS_MS;
  return {
    url: (await ownerHasPassword(db)) ? null : `${publicUrl()}/sign-in?token=${own}`,
    opens: async (token) => isSame(secret, token, own) && Date.now() < endsAt && !(await ownerHasPassword(db)),
  };
}
