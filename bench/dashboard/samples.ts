import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkExample, readExample } from "@/examples/read-example";
import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import type { FixRow } from "@/lib/engine/memory/fix-store";
import { rememberCandidates } from "@/lib/engine/memory/remember";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { fakeFixStore } from "@/test/fakes/fix-store";

const FOLDER = join(import.meta.dirname, "../../examples/car-repair-shop");

type EventOf<Type> = Extract<RepairEvent, { type: Type }>;

/** One recorded generation. */
export type Round = {
  candidates: EventOf<"proposed">["candidates"];
  cases: EventOf<"cases">["cases"];
  decisions: EventOf<"decided">["decision"][];
  tries: EventOf<"try">[];
  fixes: FixRow[];
};

export type Samples = { workflow: Workflow; documents: SourceFile[]; calls: CheckedCall[]; rounds: Round[] };

const read = (folder: string, name: string): SourceFile => ({ name, bytes: readFileSync(join(folder, name)) });

function only<Type extends RepairEvent["type"]>(events: RepairEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

/** The car repair shop's calls and repairs. Seeded rows are variations on them, so that every page can show them. */
export async function readSamples(): Promise<Samples> {
  const agent = await readExample(FOLDER);
  const { calls, failures } = await checkExample(agent, read(FOLDER, "calls.jsonl"), null);
  const { repairs }: { repairs: { failureKey: string; events: RepairEvent[] }[] } = JSON.parse(
    readFileSync(join(FOLDER, "recording.json"), "utf8"),
  );
  const rounds = repairs.map(async ({ failureKey, events }): Promise<Round> => {
    const { candidates } = required(only(events, "proposed")[0], "the patches");
    const decisions = only(events, "decided")
      .sort((a, b) => a.candidate - b.candidate)
      .map(({ decision }) => decision);
    const failure = required(
      failures.find(({ key }) => key === failureKey),
      "the failure",
    );
    const memory = fakeFixStore();
    const source = { agentId: "", agentName: "", repairId: "" };
    await rememberCandidates(memory, source, briefOf({ agent, calls, failure }), { candidates, decisions });
    const { cases } = required(only(events, "cases").at(-1), "the cases");
    return { candidates, decisions, cases, tries: only(events, "try"), fixes: await memory.findFixes({}) };
  });
  const knowledge = join(FOLDER, "knowledge");
  const documents = readdirSync(knowledge).map((name) => read(knowledge, name));
  return { workflow: agent.workflow, documents, calls, rounds: await Promise.all(rounds) };
}
