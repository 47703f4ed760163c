// Times a rollback past a person's draft against the stand-in Dograh: npx tsx bench/release.ts [versions] [nodes] [rollbacks]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { required } from "@/lib/base/invariant";
import { rollBack } from "@/lib/features/release/roll-back";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { openStore } from "@/lib/store/open-store";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { type FakeDefinition, newAgent, publishDraft, saveDraft } from "@/test/fakes/dograh-store";

const LATENCY_MS = 20;
const PROMPT = "Answer from the price list, in one or two short sentences. ".repeat(35);
const [versions = 20, nodes = 20, rollbacks = 10] = process.argv.slice(2).map(Number);

function definition(mark: string): FakeDefinition {
  const ids = Array.from({ length: nodes }, (_, index) => String(index));
  return {
    nodes: ids.map((id) => ({
      id,
      type: id === "0" ? "startCall" : "agentNode",
      position: { x: 0, y: 0 },
      data: { name: `Node ${id}`, prompt: id === "0" ? PROMPT + mark : PROMPT },
    })),
    edges: ids.slice(1).map((id) => ({ id, source: "0", target: id, data: { label: id, condition: `Topic ${id}.` } })),
  };
}

const fake = await startFakeDograh(LATENCY_MS);
const agent = newAgent("Shop", definition("1"));
fake.agents.set(7, agent);
for (let number = 2; number <= versions; number++) {
  saveDraft(agent, { workflow_definition: definition(String(number)) });
  publishDraft(agent);
}
saveDraft(agent, { workflow_definition: definition("A person's draft") });
const folder = await mkdtemp(join(tmpdir(), "regraft-release-"));
const store = await openStore(folder);

try {
  const { connectionId } = await addConnection(store, { url: fake.url, key: DOGRAH_KEY, readOnly: false }, "Owner");
  const agentId = await connectAgent(store, { connectionId, workflowId: 7, documents: [] }, "Owner");
  let seenLive = versions;
  async function time(to: number): Promise<number> {
    fake.requests.length = 0;
    const start = performance.now();
    seenLive = await rollBack(store, { agentId, to, seenLive }, { name: "Owner" });
    return Math.round(performance.now() - start);
  }
  const times: number[] = [];
  for (let made = 0; made < rollbacks; made++) times.push(await time(seenLive - 1));
  times.sort((a, b) => a - b);
  const size = Math.round(JSON.stringify(definition("")).length / 1000);
  const median = required(times[Math.floor(rollbacks / 2)], "a time");
  console.log(`${versions} versions of ${nodes} nodes (${size} KB each), ${LATENCY_MS} ms of latency per request`);
  console.log(
    `To the version before: median ${median} ms, slowest ${times.at(-1)} ms, ${fake.requests.length} requests`,
  );
  console.log(`To the first version: ${await time(1)} ms, ${fake.requests.length} requests`);
} finally {
  await store.close();
  await fake.close();
  await rm(folder, { recursive: true });
}
