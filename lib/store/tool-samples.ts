import type { ToolSample } from "@/lib/replay/agent";
import { Refusal } from "@/lib/server/refusal";
import { reviseAgent, setupOf } from "./agents";
import type { Database } from "./database";

const MOST_SAMPLES = 100;

type SampleKey = Pick<ToolSample, "name" | "arguments">;

/** Changes one sample in the stored list, so that a page which is out of date loses no other. */
function replaceSample(db: Database, agentId: string, key: SampleKey, next: ToolSample[]): Promise<void> {
  return db.$transaction(async (tx) => {
    const before = (await setupOf(tx, agentId)).toolSamples;
    const at = before.findIndex((sample) => sample.name === key.name && sample.arguments === key.arguments);
    const after = at === -1 ? [...before, ...next] : before.toSpliced(at, 1, ...next);
    if (after.length > MOST_SAMPLES) throw new Refusal(`An agent can have ${MOST_SAMPLES} sample answers at most.`);
    const toolSamples = JSON.stringify(after);
    if (toolSamples !== JSON.stringify(before)) await reviseAgent(tx, agentId, { toolSamples });
  });
}

/** It replaces the one with the same tool and arguments. */
export function addToolSample(db: Database, agentId: string, sample: ToolSample): Promise<void> {
  return replaceSample(db, agentId, sample, [sample]);
}

export function removeToolSample(db: Database, agentId: string, key: SampleKey): Promise<void> {
  return replaceSample(db, agentId, key, []);
}
