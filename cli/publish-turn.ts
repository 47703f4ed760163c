import { tmpdir } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import type { Choice } from "@/lib/engine/knowledge/choices";
import type { PublishOptions } from "./options";
import { tell } from "./output/terminal";

const KILLED_AFTER_MS = 3_000;

/** `choices` are what people have decided about the agent's documents. */
export type Turns = {
  take<Value>(work: () => Promise<Value>): Promise<Value>;
  choices: Choice[];
  close(): Promise<void>;
};

/** A second command on the same agent could publish the draft that the first has just put back. */
async function amongCommands<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
  const unlock = await lockfile.lock(join(tmpdir(), `regraft-${process.getuid?.()}-${name}`), {
    realpath: false,
    stale: KILLED_AFTER_MS,
    retries: { retries: 600, factor: 1, minTimeout: 200 },
    // Stopping halfway through a release would be worse than going on without the lock.
    onCompromised: () => {},
  });
  return work().finally(() => unlock().catch(() => {}));
}

/** Commands on this machine take turns. With the dashboard's `data`, they wait for its releases too. */
export async function openTurns(name: string, address: string, { agent, data }: PublishOptions): Promise<Turns> {
  const dashboard = data ? await (await import("@/lib/features/release/look-on")).lookOn(data, address, agent) : null;
  const onWait = (): void => tell("The dashboard has begun a release of this agent. Waiting for it to end…");
  return {
    take: (work) =>
      amongCommands(name, async () => {
        await dashboard?.releasesEnded(onWait);
        return work();
      }),
    choices: dashboard?.choices ?? [],
    close: async () => dashboard?.close(),
  };
}
