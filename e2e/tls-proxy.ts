import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer as createPlainServer, request } from "node:http";
import { createServer } from "node:https";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** Ends TLS, and forwards to `upstreamPort` as a bare nginx does: under the upstream's own Host. */
export async function startTlsProxy() {
  const spare = createPlainServer();
  const upstreamPort = await listen(spare);
  spare.close();
  const make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost -keyout - -out -";
  const pem = execFileSync("openssl", make.split(" "), { stdio: "pipe" });
  const server = createServer({ key: pem, cert: pem }, (incoming, outgoing) => {
    const { method, url: path, socket } = incoming;
    const headers = { ...incoming.headers, host: `127.0.0.1:${upstreamPort}`, "x-forwarded-for": socket.remoteAddress };
    const forwarded = request({ host: "127.0.0.1", port: upstreamPort, method, path, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  const url = `https://localhost:${await listen(server)}`;
  return { url, upstreamPort, close: () => server.close().closeAllConnections() };
}
