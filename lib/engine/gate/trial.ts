import { maskContacts } from "@/lib/base/privacy/mask";
import { functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Case } from "./cases";
import type { CellStatus, Decision, Miss, Try } from "./evidence";
import { isAtLeast } from "./faults";
import type { PlanInput } from "./plan";
import type { References } from "./references";
import type { Rigor } from "./rigor";
import type { Sampler, Target } from "./sampler";
import type { Tally } from "./statistics";

/** One candidate's way through the gate. */
export type Trial = {
  live: Sampler;
  patched: Sampler;
  rigor: Rigor;
  references: References;
  hasJudgeModel: boolean;
  /** It puts back what was live before one of Regraft's own fixes, so its old wording is no change to prove. */
  takesOutAFix: boolean;
  chosen: PlanInput["chosen"];
  /** What has been settled about each case so far. */
  statuses: Map<string, CellStatus>;
  /** What recorded replies said by the way, and no try of the candidate does. */
  dropped: Set<string>;
  /** How many turns to replay at once. */
  batch: number;
  progress(step: "reproducing" | "fixing" | "replaying", done: number, total: number): void | Promise<void>;
};

/** One stage's finding. `survived` lets the candidate go on to the next stage. */
export type Ruling = Pick<Decision, "outcome" | "reason" | "unreproduced"> & {
  killedBy?: Case;
  tally?: Tally;
  /** The positions of the failures that were not shown fixed. */
  unfixed?: number[];
};

export function missesAt(made: Try, level: Miss): boolean {
  return made.result === "miss" && made.misses.some((miss) => isAtLeast(miss, level));
}

/** Inconclusive tries count on neither side. With a `level`, misses of other kinds count as passes. */
export function tallyOf(tries: Try[], level?: Miss): Tally {
  const conclusive = tries.filter((each) => each.result !== "inconclusive");
  const misses = conclusive.filter((each) => (level ? missesAt(each, level) : each.result === "miss")).length;
  return { passes: conclusive.length - misses, misses };
}

export async function firstOfEach(sampler: Sampler, targets: Target[], count: number): Promise<Try[]> {
  return (await Promise.all(targets.map((target) => sampler.first(target, count)))).flat();
}

/** A try's reason may quote the reply, or a tool's arguments. */
export function reasonOf(tries: Try[], result: Try["result"]): string {
  return maskContacts(tries.find((each) => each.result === result)?.reason ?? "");
}

export function shortened(text: string): string {
  const words = maskContacts(text);
  return words.length > 80 ? `${words.slice(0, 80)}…` : words;
}

export function describeCase({ kind, caller, callId, followUps, purpose }: Case): string {
  if (purpose === "extraction") return `the extraction of call ${callId}`;
  if (purpose === "scenario") return `the scenario "${shortened(caller ?? "")}"`;
  if (caller === null) return kind === "probe" ? "the greeting" : `the opening of call ${callId}`;
  const said = `"${shortened(caller)}"`;
  if (followUps) return `the simulated caller who begins ${said}`;
  return kind === "probe" ? `the new question ${said}` : `${said} in call ${callId}`;
}

/** Every turn of a try. The first is the one that its case asks for. */
export function turnsIn({ earlier = [], turn }: Try): Turn[] {
  return turn ? [...earlier, turn] : earlier;
}

/** A try that went right, and in which the agent said or did something. */
export function isEvidence(made: Try): boolean {
  const isActive = (turn: Turn): boolean => turn.reply.trim() !== "" || functionCallsOf(turn).length > 0;
  return made.result === "pass" && (made.extracted !== undefined || turnsIn(made).some(isActive));
}

/** The guards that stand for what callers do, as against the lines that are only there to probe the patch. */
export function countedGuards(guards: Target[], { statuses }: Trial): Case[] {
  return guards
    .map(({ subject }) => subject)
    .filter(({ id, purpose }) => purpose !== "reworded" && purpose !== "route" && statuses.get(id) !== "untouched");
}
