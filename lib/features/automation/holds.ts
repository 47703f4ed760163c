import { counted } from "@/lib/base/wording";
import type { Decision } from "@/lib/engine/gate/evidence";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import { awaitedUploads } from "@/lib/engine/workflow/apply-patch";
import { OPERATOR_TITLES, type Patch } from "@/lib/engine/workflow/patch";
import type { Policy } from "./rules";

/** A reason why a patch may not go live by itself, and what can lift it: time, another replay, or only a person. */
export type Hold = { reason: string; until: "later" | "replayed" | "reviewed" };

/** How things stand with an agent, whatever the patch. */
export type Situation = {
  policy: Policy;
  pausedBy: string | null;
  cannotPublish: string | null;
  hasDraft: boolean;
  promotedToday: number;
  /** The live version, if it is a promotion that has not proved itself. */
  unproven: { number: number; isWorse: boolean } | null;
  /** Real calls on the live content that were found right or wrong, counted up to `BASELINE_CALLS`. */
  baselineCalls: number;
  /** Why the watch would not see a new version get worse. */
  blindness: string | null;
  /** The model that its latest real call names, if replay can call that one. */
  ownModel: string | null;
};

export type Survivor = {
  patch: Patch;
  decision: Pick<Decision, "caveats" | "confidence" | "coverage" | "unreproduced">;
  opinion: Pick<SecondOpinion, "by" | "status"> | null;
  replayModel: string | null;
  /** Why not even a person could promote it on the version that it was replayed on. */
  blocker: string | null;
  /** The live version, if that is no longer the one that it was replayed on. */
  movedTo: number | null;
  /** Regraft has replayed its failure's patches as often as it will. */
  isWornOut: boolean;
  /** Why the last of Regraft's tries to replay or publish it failed. */
  gaveUpOn: string | null;
  endedBeforeRules: boolean;
  hasNewerRepair: boolean;
  /** This patch, or another for its failure, has been live. */
  wasReleased: boolean;
  dismissed: boolean;
  /** What people have done about its failure's patches. */
  people: Record<"rejected" | "edited" | "askedForMore" | "approvedAnother", boolean>;
};

/** With fewer calls from before a promotion, the watch can show only a steep rise. */
export const BASELINE_CALLS = 100;

type Check = [applies: unknown, reason: string | null, until?: Hold["until"]];

export const percentOf = (share: number): number => Math.round(share * 1000) / 10;

function thoseThatApply(checks: Check[]): Hold[] {
  return checks.flatMap(([applies, reason, until = "reviewed"]) => (applies && reason ? [{ reason, until }] : []));
}

/** The reasons that hold for any patch that is replayed with this model. */
export function agentHolds(situation: Situation, replayModel: string | null): Hold[] {
  const { policy, pausedBy, cannotPublish, hasDraft, promotedToday, unproven, baselineCalls, blindness, ownModel } =
    situation;
  const needed = Math.min(policy.minRealCalls, BASELINE_CALLS);
  return thoseThatApply([
    [ownModel === null, "The agent's calls do not name a model that Regraft can replay them on."],
    [ownModel !== null && ownModel !== replayModel, `Replay uses ${replayModel}, but the agent runs on ${ownModel}.`],
    [!policy.promotes, "Auto-promotion is off for this agent."],
    [cannotPublish, cannotPublish],
    [pausedBy !== null, `${pausedBy} paused auto-promotion for every agent.`, "later"],
    [hasDraft, "Somebody has an unpublished draft in Dograh.", "later"],
    [
      promotedToday >= policy.promotionsPerDay,
      `The limit of ${counted(policy.promotionsPerDay, "automatic promotion")} in 24 hours is reached.`,
      "later",
    ],
    [unproven?.isWorse, `v${unproven?.number} is live, and is worse than the version before it.`, "later"],
    [
      unproven && !unproven.isWorse,
      `v${unproven?.number} went live by itself, and it is too early to tell whether its fix works.`,
      "later",
    ],
    [
      baselineCalls < needed,
      `Regraft needs ${counted(needed, "checked real call")} on the live version to tell whether a new one is worse, and has ${baselineCalls} so far.`,
      "later",
    ],
    [blindness, `Regraft would not notice if this agent got worse. ${blindness}`, "later"],
  ]);
}

function patchChecks({ policy }: Situation, survivor: Survivor): Check[] {
  const { patch, blocker, movedTo, people, opinion } = survivor;
  const uploads = awaitedUploads(patch);
  return [
    [blocker, blocker],
    [survivor.dismissed, "A person dismissed wrong answers of its failure."],
    [people.rejected, "A person rejected a patch for this failure."],
    [people.edited, "A person edited a patch for this failure."],
    [people.askedForMore, "A person asked for more patches for this failure."],
    [people.approvedAnother, "A person approved another patch for this failure."],
    [survivor.wasReleased, "This patch, or another for this failure, has been live before."],
    [survivor.hasNewerRepair, "This failure has a newer repair."],
    [survivor.endedBeforeRules, "This repair ended before auto-promotion was turned on."],
    [survivor.gaveUpOn, `Regraft gave up on it. ${survivor.gaveUpOn}`],
    [
      !policy.operators.includes(patch.operator),
      `"${OPERATOR_TITLES[patch.operator]}" is not among the kinds of patch allowed.`,
    ],
    [uploads.length > 0, `It waits for ${uploads.join(", ")} to be uploaded to Dograh.`],
    [opinion?.status === "objects", `${opinion?.by} objects to it.`],
    [opinion?.status === "unavailable", `${opinion?.by} was asked, and gave no opinion.`],
    [
      movedTo !== null,
      `It has not been replayed on v${movedTo}, which is live now.`,
      survivor.isWornOut ? "reviewed" : "replayed",
    ],
  ];
}

function evidenceChecks({ policy }: Situation, { decision }: Survivor): Check[] {
  const { coverage, confidence, unreproduced } = decision;
  if (unreproduced) return [[true, "The failure did not come back in replay, so nothing shows that this fixes it."]];
  if (!coverage) return [[true, "Its replay did not record what it covered."]];
  const { thorough, touchedTurns, replayedTurns, realCalls, turnsNotFixed, unjudgedTurns } = coverage;
  const isSample = replayedTurns < touchedTurns;
  return [
    [!thorough, "It has not had a thorough replay yet.", "replayed"],
    [coverage.realTurnsFixed === 0, "It fixes no wrong answer that a real caller heard."],
    [
      realCalls < policy.minRealCalls,
      `It was replayed on ${counted(realCalls, "real call")}, and the minimum is ${policy.minRealCalls}.`,
    ],
    [
      percentOf(confidence) < policy.minConfidence,
      `Its confidence is ${percentOf(confidence)}%, and the minimum is ${policy.minConfidence}%.`,
      thorough ? "reviewed" : "replayed",
    ],
    [turnsNotFixed > 0, `It leaves ${counted(turnsNotFixed, "wrong answer")} unfixed.`],
    [unjudgedTurns > 0, `No judge could check ${counted(unjudgedTurns, "replayed turn")}.`],
    [
      isSample && !policy.acceptsSample,
      `Only ${replayedTurns} of the ${touchedTurns} turns that it could affect were replayed, and “Accept a partial replay” is off.`,
    ],
    [decision.caveats.some(({ kind }) => kind === "made_up"), "Its replay rests on tool answers that a model made up."],
    ...coverage.blindSpots.map((blindSpot): Check => [true, blindSpot]),
    [decision.caveats.some(({ kind }) => kind === "other"), "It was replayed by an older Regraft, which checked less."],
  ];
}

/** Every reason why a survivor may not go live by itself. With none, it may. */
export function holdsOn(situation: Situation, survivor: Survivor): Hold[] {
  const own = [...patchChecks(situation, survivor), ...evidenceChecks(situation, survivor)];
  return [...agentHolds(situation, survivor.replayModel), ...thoseThatApply(own)];
}
