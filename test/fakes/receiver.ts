import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Takes alerts on loopback. It gives the `replies` in turn, and then "ok". */
export async function startReceiver() {
  const requests = [];
  const replies = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ path: request.url, headers: request.headers, body, json: JSON.parse(body) });
    const { status = 200, headers, body: said = "ok" } = replies.shift() ?? {};
    response.writeHead(status, headers).end(said);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/SECRET-hook`, requests, replies, close };
}
