import type { Server } from "node:http";
import { finished } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { log } from "@/lib/base/log";
import { Denial } from "@/lib/base/refusal";
import type { Handler } from "./exchange";
import { answerTo, send } from "./exchange";
import { onlyReads } from "./same-site";

/** Draining takes no more requests, and lets those under way finish. */
export function serveRequests(server: Server, handler: Handler): { drain(graceMs: number): Promise<void> } {
  const underWay = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    const answer = async (): Promise<void> => {
      if (!server.listening) throw new Denial(503, "Regraft is stopping. Try again soon.", { Connection: "close" });
      await handler(request, response);
    };
    const handled = answer().catch((error: unknown) => {
      const refusal = answerTo(error, request);
      if (response.headersSent) response.destroy();
      else send(response, refusal);
    });
    // A release goes on after its caller has hung up. A page does not, and Next may never report that it ended.
    const done: Promise<unknown> = Promise.allSettled([onlyReads(request) || handled, finished(response)]).then(() =>
      underWay.delete(done),
    );
    underWay.add(done);
  });
  return {
    async drain(graceMs: number): Promise<void> {
      server.close();
      await Promise.race([Promise.all(underWay), setTimeout(graceMs, null, { ref: false })]);
      if (underWay.size > 0) log.warn("Stopping with requests still under way.", { count: underWay.size });
      server.closeAllConnections();
    },
  };
}
