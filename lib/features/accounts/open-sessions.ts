import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint, isAPIError } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { z } from "zod";
import { required } from "@/lib/base/invariant";
import { LIMITS } from "@/lib/base/limits";
import type { Person, Role } from "@/lib/base/permissions";
import { publicUrl } from "@/lib/base/public-url";
import { digestOf } from "@/lib/base/secret";
import type { Keys } from "@/lib/store/database";
import { ensureOwner } from "./owner";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** Starting and ending a session answer with Set-Cookie headers. */
export type Sessions = {
  personOf(cookie: string | null | undefined): Promise<Person | null>;
  /** Null when the address or the password is wrong. */
  signIn(credentials: { email: string; password: string }): Promise<string[] | null>;
  /** For a person who has proved who they are by a link. */
  start(userId: string): Promise<string[]>;
  end(cookie: string | undefined): Promise<string[]>;
};

const startSession = createAuthEndpoint.serverOnly(
  { method: "POST", body: z.object({ userId: z.string() }) },
  async (request) => {
    const { findUserById, createSession } = request.context.internalAdapter;
    const user = required(await findUserById(request.body.userId), "the person");
    await setSessionCookie(request, { user, session: await createSession(user.id) });
  },
);

/** better-auth wraps the database's error, which is the one that says what to do. */
function throwCause(error: unknown): never {
  throw (isAPIError(error) && (error.body?.cause ?? error.cause)) || error;
}

function nullIfRefused(error: unknown): null {
  return isAPIError(error) && error.statusCode < 500 ? null : throwCause(error);
}

/** None of better-auth's own routes is served, so nobody can sign up or change their own role. */
export async function openSessions({ db, secret }: Keys): Promise<Sessions> {
  await ensureOwner(db);
  const { api } = betterAuth({
    baseURL: publicUrl(),
    secret: digestOf(secret, "sessions"),
    // The provider only selects features that these tables do not use, so this serves PostgreSQL too.
    database: prismaAdapter(db, { provider: "sqlite" }),
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: LIMITS.passwordLength.most },
    user: {
      additionalFields: {
        role: { type: "string", input: false },
        client: { type: "string", input: false, required: false },
      },
    },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    // Browsers share cookies between ports, so each data folder has a cookie of its own.
    advanced: { cookiePrefix: `regraft_${digestOf(secret, "cookie name").slice(0, 8)}` },
    plugins: [{ id: "links", endpoints: { startSession } }],
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
  const cookiesOf = ({ headers }: { headers: Headers }): string[] => headers.getSetCookie();
  return {
    async personOf(cookie) {
      const user = cookie && (await api.getSession({ headers: new Headers({ cookie }) }).catch(throwCause))?.user;
      return user ? { id: user.id, name: user.name, role: user.role as Role, client: user.client ?? null } : null;
    },
    async signIn(body) {
      const hashNow = async (): Promise<unknown> =>
        (await db.account.findFirst({ where: { user: { email: body.email } } }))?.password;
      const before = await hashNow();
      const signedIn = await api.signInEmail({ body, returnHeaders: true }).catch(nullIfRefused);
      // Checking a password is slow, and a change of it meanwhile could not end a session that was not there yet.
      return signedIn && before === (await hashNow()) ? cookiesOf(signedIn) : null;
    },
    start: (userId) => api.startSession({ body: { userId }, returnHeaders: true }).then(cookiesOf),
    end: (cookie = "") => api.signOut({ headers: new Headers({ cookie }), returnHeaders: true }).then(cookiesOf),
  };
}
