import type { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { log } from "@/lib/base/log";
import { Denial, isDenial, signedOut } from "@/lib/base/refusal";
import type { Sessions } from "@/lib/features/accounts/open-sessions";
import { changePassword, setPasswordByLink } from "@/lib/features/accounts/passwords";
import { joinSchema, passwordChangeSchema, signInSchema } from "@/lib/features/accounts/schemas";
import type { Keys } from "@/lib/store/database";
import { type Answer, type Asked, readJson, valid } from "./exchange";
import { rateLimit } from "./rate-limit";

type Route = (asked: Asked) => Promise<Answer>;

const withCookies = (cookies: string[]): Answer => ({ status: 204, headers: { "Set-Cookie": cookies } });

const formOf = async <Form>({ request }: Asked, schema: z.ZodType<Form>): Promise<Form> =>
  valid(schema, await readJson(request, LIMITS.formBytes), ({ message }) => message);

/** What the sign-in forms post to, by path. */
export function signInRoutes(keys: Keys, sessions: Sessions): Record<string, Route> {
  const perAddress = rateLimit(LIMITS.wrongPasswords.perAddress, "attempts from your address");
  const perAccount = rateLimit(LIMITS.wrongPasswords.perAccount, "attempts on this account");

  /** Counted before the password is tried, so that attempts sent all at once count too. Only wrong ones stay counted. */
  async function attempt<Result>({ address }: Asked, account: string, tryIt: () => Promise<Result>): Promise<Result> {
    const takeBack: (() => void)[] = [];
    try {
      takeBack.push(perAddress(address));
      takeBack.push(perAccount(account));
      return await tryIt();
    } catch (error) {
      if (isDenial(error) && [401, 403].includes(error.status)) {
        log.warn("A wrong password was given.", { address });
        takeBack.length = 0;
      }
      throw error;
    } finally {
      for (const one of takeBack) one();
    }
  }

  return {
    async "/api/auth/sign-in"(asked) {
      const form = await formOf(asked, signInSchema);
      return attempt(asked, form.email, async () => {
        const cookies = await sessions.signIn(form);
        if (!cookies) throw new Denial(401, "The e-mail address or the password is wrong.");
        return withCookies(cookies);
      });
    },
    async "/api/auth/join"(asked) {
      return withCookies(await sessions.start(await setPasswordByLink(keys, await formOf(asked, joinSchema))));
    },
    async "/api/auth/password"(asked) {
      const person = await sessions.personOf(asked.request.headers.cookie);
      if (!person) throw signedOut();
      const form = await formOf(asked, passwordChangeSchema);
      await attempt(asked, person.id, () => changePassword(keys.db, person, form));
      return withCookies(await sessions.start(person.id));
    },
    async "/api/auth/sign-out"({ request }) {
      return withCookies(await sessions.end(request.headers.cookie));
    },
  };
}
