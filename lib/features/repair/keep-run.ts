import { createHash } from "node:crypto";
import { InputError } from "@/lib/base/input-error";
import { required } from "@/lib/base/invariant";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import type { RepairMemory } from "@/lib/engine/memory/open-memory";
import type { RepairSource } from "@/lib/engine/memory/remember";
import { memoryForRepair } from "@/lib/features/shared/shared-memory";
import { inBatches } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import { openStore } from "@/lib/store/open-store";
import { createAgent, findAgentByOrigin, type NewAgent } from "@/lib/store/queries/agents";
import { findFailure } from "@/lib/store/queries/failures";
import { createRepair } from "@/lib/store/queries/repairs";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { saveFindings, settleDue } from "@/lib/store/queries/save-findings";
import { findVersion } from "@/lib/store/queries/versions";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { recordRepair } from "./record-repair";
import type { Rejected } from "./rejected-before";
import { rejectedBefore } from "./rejected-before";

/** An agent and its calls, checked outside the dashboard. `model` stands in for the agent in its repairs. */
export type Run = Omit<NewAgent, "origin" | "recordedWith"> & { calls: CheckedCall[]; model: string };

type OnEvent = (event: RepairEvent) => Promise<void>;

type SavedRun = {
  agentId: string;
  /** Opens a repair of the failure with this key. */
  openRepair(failureKey: string): Promise<{ onEvent: OnEvent; source: RepairSource; rejected: Rejected }>;
};

export type KeptRun = {
  agentId: string;
  /** Opens a repair of the failure with this key, and gives the effects of `repairFailure` that keep and recall. */
  repairEffects(failureKey: string): Promise<{ onEvent: OnEvent; memory: RepairMemory; rejected: Rejected }>;
};

function originOf({ name, workflow, tools, documents }: Run): string {
  const contents = documents.map((file) => [file.name, createHash("sha256").update(file.bytes).digest("hex")]);
  return hashOf([name, workflow, tools, contents.sort()]);
}

/** The same workflow, tools and documents are one agent, and a call that it already has is not added again. */
export async function saveRun(db: Database, run: Run): Promise<SavedRun> {
  const origin = originOf(run);
  const agentId = (await findAgentByOrigin(db, origin)) ?? (await createAgent(db, { ...run, origin }));
  const base = required(await findVersion(db, { agentId, number: 1 }), "the first version");
  const storedNames = new Map<string, string>();
  for await (const batch of inBatches(run.calls)) {
    const saved = await saveCalls(
      db,
      agentId,
      batch.map(({ call }) => call),
      base.id,
    );
    const checked = batch.map((entry, index) => {
      const { id, name } = required(saved[index], "the saved call");
      storedNames.set(entry.call.id, name);
      return { ...entry, id, due: 1, workflow: run.workflow };
    });
    // A call that is already checked is left alone.
    const distinct = [...new Map(checked.map((entry) => [entry.id, entry])).values()];
    await db.$transaction(async (tx) => saveFindings(tx, agentId, await settleDue(tx, distinct)));
  }
  return {
    agentId,
    async openRepair(key) {
      const failure = await findFailure(db, { agentId, key });
      if (!failure) {
        const problem = "its calls are kept with verdicts that do not show this failure. Use a new data folder.";
        throw new InputError(run.name, null, problem);
      }
      const repair = { failureId: failure.id, baseVersionId: base.id, model: run.model };
      const rejected = await rejectedBefore(db, repair, new Set(storedNames.values()));
      const { id: repairId } = await createRepair(db, repair);
      const record = recordRepair(db, repairId);
      const onEvent: OnEvent = (event) => {
        if (event.type !== "cases") return record(event);
        const cases = event.cases.map((row) => ({ ...row, callId: storedNames.get(row.callId) ?? row.callId }));
        return record({ ...event, cases });
      };
      return { onEvent, rejected, source: { agentId, agentName: run.name, repairId } };
    },
  };
}

/** Keeps a command's run in a data folder, where `regraft serve` shows it. The folder is locked until `close`. */
export async function keepRun(folder: string, run: Run): Promise<KeptRun & { close(): Promise<void> }> {
  const { db, secret, close } = await openStore(folder);
  try {
    const { agentId, openRepair } = await saveRun(db, run);
    return {
      agentId,
      close,
      async repairEffects(key) {
        const { onEvent, source, rejected } = await openRepair(key);
        return { onEvent, rejected, memory: await memoryForRepair(db, await modelSettings({ db, secret }), source) };
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}
