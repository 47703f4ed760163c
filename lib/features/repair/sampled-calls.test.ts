import { expect, test } from "vitest";
import { seedStore } from "@/bench/dashboard/seed-store";
import { estimateRepairs } from "@/lib/engine/evolve/estimate-repairs";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import { liveVersion } from "@/lib/store/queries/versions";
import { scratchStore } from "@/test/harness/workshop";
import { pastCallsFor } from "./past-calls";
import { failureAmong } from "./run-repair";
import { sampledCallsFor } from "./sampled-calls";

test("an estimate from a sample of the calls is close to that from all of them", async () => {
  const { db } = await scratchStore();
  await seedStore(db, { calls: 1_500, agents: 1, generations: 10 });
  for (const { id, agentId } of await db.failure.findMany()) {
    const live = await liveVersion(db, agentId);
    const agent = await agentToday(db, live);
    const [all, sample] = [await pastCallsFor(db, live, [id]), await sampledCallsFor(db, live, id)];
    const requestsOn = async (past, thorough) => {
      const failure = await failureAmong(db, id, live.workflow, past.calls);
      return (await estimateRepairs({ ...past, agent, thorough }, [failure])).agent.requests;
    };
    expect(sample.calls.length).toBeLessThan(all.calls.length / 4);
    for (const thorough of [false, true]) {
      const ratio = (await requestsOn(sample, thorough)) / (await requestsOn(all, thorough));
      expect(Math.abs(ratio - 1)).toBeLessThan(0.25);
    }
  }
});
