import { Refusal } from "@/lib/base/refusal";
import type { ShownCopy } from "@/lib/engine/knowledge/for-callers/shown-copy";
import { diffWorkflows, type FieldChange } from "@/lib/engine/workflow/diff";
import type { Queries } from "@/lib/store/database";
import { findVersion, type Version } from "@/lib/store/queries/versions";

/** Dograh's files that an upload takes the place of, and the agents that go on using them. */
export type Replaced = { names: string[]; otherAgents: string[] };

/** Something that a person has to see before the release can go on, and the version that is live. */
export type Stop = { live: number } & (
  | { kind: "moved"; from: number; changes: FieldChange[] }
  /** `carried` is what the release would change in the draft, unless the two clash in some places. */
  | { kind: "draft"; changes: FieldChange[]; others: string[]; carried: FieldChange[]; clashes: string[] }
  | { kind: "upload"; copies: ShownCopy[]; replaces?: Replaced }
  | { kind: "keys"; places: string[] }
  | { kind: "costs"; costs: string[] }
);

export class Stopped extends Refusal {
  constructor(
    message: string,
    readonly stop: Stop,
  ) {
    super(message);
  }
}

/** For a page, which shows a stop as a question and not as an error. */
export async function numberOrStop(release: Promise<number>): Promise<number | Stop> {
  try {
    return await release;
  } catch (error) {
    // The pages bundle their own copy of the class.
    if (error instanceof Error && "stop" in error) return error.stop as Stop;
    throw error;
  }
}

/** A rollback is never refused for what it costs. It stops until a person has accepted each cost, word for word. */
export function requireAccepted(costs: string[], live: number, accepted: string[] = []): void {
  const fresh = costs.filter((cost) => !accepted.some((text) => text.includes(cost)));
  if (fresh.length === 0) return;
  const message = `${fresh.join(" ")} Nothing was changed, and v${live} is live.`;
  throw new Stopped(message, { kind: "costs", live, costs: [...accepted, ...fresh] });
}

/** A release is decided on what the page showed, so it stops when another one came first. */
export async function requireUnmoved(db: Queries, live: Version, seenLive: number): Promise<void> {
  if (live.number === seenLive) return;
  const seen = await findVersion(db, { agentId: live.agentId, number: seenLive });
  if (!seen) throw new Refusal(`This agent has no v${seenLive}. v${live.number} is live, and nothing was changed.`);
  throw new Stopped(`v${live.number} went live after this page was loaded. Nothing was changed; look again first.`, {
    kind: "moved",
    live: live.number,
    from: seenLive,
    changes: diffWorkflows(seen.workflow, live.workflow),
  });
}
