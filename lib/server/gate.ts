import type { IncomingMessage } from "node:http";
import { LIMITS } from "@/lib/base/limits";
import { Denial, signedOut } from "@/lib/base/refusal";
import type { FirstLink } from "@/lib/features/accounts/first-link";
import type { Sessions } from "@/lib/features/accounts/open-sessions";
import { OWNER_ID } from "@/lib/features/accounts/owner";
import { pathAfterSignIn } from "@/lib/features/accounts/path-after-sign-in";
import type { Keys } from "@/lib/store/database";
import { API_ROOT } from "./api/operation";
import { serveApi } from "./api/serve-api";
import { clientAddress, trustedProxies } from "./http/client-address";
import { type Answer, type Asked, answerTo, type Handler, send, wantsPage } from "./http/exchange";
import { health } from "./http/health";
import { rateLimit } from "./http/rate-limit";
import { onlyReads, requireKnownHost, requireOwnOrigin } from "./http/same-site";
import { setSecurityHeaders } from "./http/security-headers";
import { signInRoutes } from "./http/sign-in-routes";

const ASSET = /^\/(_next\/static\/|icon\.svg$)/;

const redirect = (Location: string, cookies: string[] = []): Answer => ({
  status: 303,
  headers: { Location, "Set-Cookie": cookies },
});

/** What needs no session never sees one, and so cannot act on it. */
function asStranger({ headers }: IncomingMessage): "pages" {
  delete headers.cookie;
  delete headers["next-action"];
  return "pages";
}

/** Every request comes through here. It answers what it can itself, and hands the rest to `pages`. */
export function gate(keys: Keys, sessions: Sessions, link: FirstLink, pages: Handler): Handler {
  const proxies = trustedProxies();
  const perStranger = rateLimit(LIMITS.requests.perAddress, "requests");
  const perPerson = rateLimit(LIMITS.requests.perPerson, "requests");
  const forms = signInRoutes(keys, sessions);
  const api = serveApi(keys, perStranger);

  async function admitBrowser(asked: Asked): Promise<Answer | "pages"> {
    const { request, url, address } = asked;
    requireKnownHost(request);
    requireOwnOrigin(request);
    const page = onlyReads(request) ? url.pathname : "";
    if (ASSET.test(page)) return asStranger(request);
    // A browser asks for this when it looks before a streamed page has named its icon.
    if (page === "/favicon.ico") return redirect("/icon.svg");
    const person = await sessions.personOf(request.headers.cookie);
    if (person) perPerson(person.id);
    else perStranger(address);
    const form = request.method === "POST" && forms[url.pathname];
    if (form) return form(asked);
    if (page === "/join") return asStranger(request);
    if (page === "/sign-in") {
      if (await link.opens(url.searchParams.get("token") ?? "")) return redirect("/", await sessions.start(OWNER_ID));
      return person ? redirect(pathAfterSignIn(url.search)) : asStranger(request);
    }
    if (person) return "pages";
    if (!page || !wantsPage(request)) throw signedOut();
    return redirect(
      page === "/" && !url.search ? "/sign-in" : `/sign-in?next=${encodeURIComponent(page + url.search)}`,
    );
  }

  async function admit(request: IncomingMessage): Promise<Answer | "pages"> {
    if (!request.url?.startsWith("/")) throw new Denial(400, "Ask for a path.");
    const url = new URL(`http://regraft${request.url}`);
    // The pages must see the path that was judged here, with its dots resolved.
    request.url = url.pathname + url.search;
    const asked = { request, url, address: clientAddress(request, proxies) };
    if (url.pathname === "/api/health") return health(keys.db);
    if (url.pathname.startsWith(`${API_ROOT}/`)) return api(asked);
    if (request.method !== "POST" || !url.pathname.startsWith("/api/dograh/")) return admitBrowser(asked);
    perStranger(asked.address);
    return asStranger(request);
  }

  return async (request, response) => {
    setSecurityHeaders(request, response);
    const answer = await admit(request).catch((error: unknown) => answerTo(error, request));
    return answer === "pages" ? pages(request, response) : send(response, answer);
  };
}
