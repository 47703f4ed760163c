import { LIMITS } from "@/lib/base/limits";
import { Denial } from "@/lib/base/refusal";
import { bearerOf } from "@/lib/features/accounts/tokens";
import type { Answer, Asked } from "@/lib/server/http/exchange";
import { type RateLimit, rateLimit } from "@/lib/server/http/rate-limit";
import type { Keys } from "@/lib/store/database";
import { apiDocument } from "./document";
import { API_ROOT } from "./operation";
import { OPERATIONS } from "./operations/all";

const DOCUMENT_PATH = `${API_ROOT}/openapi.json`;

const ROUTES = Object.values(OPERATIONS).map((operation) => ({
  operation,
  pattern: new RegExp(`^${API_ROOT}${operation.path.replace(/\{(\w+)}/g, "(?<$1>[^/]+)")}$`),
}));

/** Only a token opens the API, never a cookie, so no other site can use a browser against it. */
export function serveApi(keys: Keys, perStranger: RateLimit): (asked: Asked) => Promise<Answer> {
  const perToken = rateLimit(LIMITS.requests.perToken, "requests");
  const document = apiDocument();
  return async (asked) => {
    const { request, url, address } = asked;
    const token = request.headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1];
    const person = token ? await bearerOf(keys, token) : null;
    if (person) perToken(person.id);
    else perStranger(address);
    if (url.pathname === DOCUMENT_PATH) return { status: 200, json: document };
    if (!person) {
      const message = token ? "This token is unknown or revoked." : "Send a token, as Authorization: Bearer TOKEN.";
      throw new Denial(401, message, { "WWW-Authenticate": "Bearer" });
    }
    const here = ROUTES.filter(({ pattern }) => pattern.test(url.pathname));
    if (here.length === 0) throw new Denial(404, `No operation has this path. ${DOCUMENT_PATH} lists them.`);
    const route = here.find(({ operation }) => operation.method === request.method);
    const Allow = here.map(({ operation }) => operation.method).join(", ");
    if (!route) throw new Denial(405, `This path takes ${Allow}.`, { Allow });
    return route.operation.answer({ ...keys, person }, asked, { ...route.pattern.exec(url.pathname)?.groups });
  };
}
