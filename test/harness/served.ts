import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { noteServedUrl } from "@/lib/base/public-url";
import { firstLink } from "@/lib/features/accounts/first-link";
import { openSessions } from "@/lib/features/accounts/open-sessions";
import { gate } from "@/lib/server/gate";
import { serveRequests } from "@/lib/server/http/serve-requests";

/** In place of Next: it tells what the gate let through. */
async function echo(request, response) {
  response.end(JSON.stringify({ page: request.url, cookie: request.headers.cookie ?? null }));
}

export const cookieIn = (cookies) => cookies[0].split(";")[0];

/** The gate, the sign-in routes and the API on a real port, closed when the test ends. */
export async function serve(keys, pages = echo) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  noteServedUrl(`http://127.0.0.1:${port}`);
  const sessions = await openSessions(keys);
  const link = await firstLink(keys);
  const { drain } = serveRequests(server, gate(keys, sessions, link, pages));
  onTestFinished(() => drain(0));

  /** Unlike `fetch`, this sends any header and leaves the path as it is. */
  async function ask(path, { body, method = body ? "POST" : "GET", signal, ...headers } = {}) {
    const request = httpRequest({ host: "127.0.0.1", port, path, method, headers, signal });
    const [response] = await once(request.end(typeof body === "object" ? JSON.stringify(body) : body), "response");
    const answer = await text(response);
    const cookies = response.headers["set-cookie"];
    return {
      status: response.statusCode,
      headers: response.headers,
      text: answer,
      json: answer.match(/^[{"]/) && JSON.parse(answer),
      cookie: cookies && cookieIn(cookies),
    };
  }
  return { port, sessions, link, drain, ask };
}
