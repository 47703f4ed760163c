import { holds } from "@/lib/dograh/compare";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { withKeptModel, withoutLostKeys } from "@/lib/dograh/secrets/masks";
import { secretsOf } from "@/lib/dograh/secrets/redact";
import { createScrubber } from "@/lib/dograh/secrets/scrub";
import { isWorkflow, readVersionsSince, type Version } from "@/lib/dograh/versions";
import { diffWorkflows, type FieldChange } from "@/lib/engine/workflow/diff";
import { fingerprintOf } from "@/lib/engine/workflow/fingerprint";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { draftToPutBack, releaseOnto } from "./carry";
import { keyProblem, keysAtRisk, personsDraft, planRelease, setsAKey } from "./plan-release";
import { type Ending, isReleased, putDraftBack, type Release, saveAndPublish, withdraw } from "./release";

export type PublishRequest = Pick<Release, "agent" | "expected" | "store" | "carries" | "onStep" | "objection"> & {
  workflow: Workflow;
  /** Reasons not to publish. They do not stop a release that is live already from being finished. */
  unmet: string[];
  /** The fingerprint of the version that the file's patches were replayed on. */
  replayedOn?: string;
  keepDraft: boolean;
  /** Why the workflow is not yet the one to publish. It is given as the reason only when there is no other. */
  hold?: string;
  /** Set when the workflow is Dograh's own and no file: what becomes of a key that Dograh cannot carry over. */
  lostKeys?: "refuse" | "leave_empty";
  /** Where a model key cannot be carried over, the settings that Dograh can keep take the place of its own. */
  swapsModel?: boolean;
  /** An earlier attempt may have left the workflow in the draft, so a refusal takes it out. */
  resumes?: boolean;
};

export type Publication = Ending & {
  /** The live version and the draft as last read. Unless `confirmed`, a later write may have changed them. */
  version: number;
  draft: "none" | "same_as_live" | "this_file" | "persons";
  confirmed: boolean;
  /** A person's draft is in the store, and not yet back in Dograh. */
  draftKept: boolean;
  /** Once the release is live: the nodes and routes in which the person's draft lacks it. */
  draftLacks: string[];
  /** From the expected version to the live one, or else to the person's draft. */
  changes: FieldChange[];
};

/** Safe to repeat with the same request: it takes up from what Dograh and the store hold. */
export async function publishWorkflow(
  dograh: Dograh,
  request: PublishRequest,
): Promise<{ publication: Publication } & Pick<Release, "seen" | "mayStillLand">> {
  const { agent, expected, workflow, store, lostKeys } = request;
  const kept = await store.load();
  // Read last, to leave the least time for someone to save a draft unseen.
  const seen = await readVersionsSince(dograh, agent, expected);
  const base = [seen.live, ...seen.older].find(({ version_number }) => version_number === expected);
  const plan = planRelease(workflow, seen.live, base ?? seen.live);
  const wanted = savable(plan.wanted, seen.draft ?? seen.live, request);
  const release: Release = { ...request, dograh, wanted, seen, kept, isStale: false };

  const problems = [...request.unmet, ...(lostKeys ? [] : plan.problems), ...staleEvidence(request, base)];
  const { outcome, reasons } = await carryOut(release, problems, request).catch(
    (error: unknown): Ending => ({ outcome: "unfinished", reasons: [asDograhError(error).message] }),
  );
  const { live } = release.seen;
  const blocking = outcome === "refused" ? personsDraft(release.seen, wanted) : undefined;
  const scrub = createScrubber(secretsOf([wanted.workflow_json, live.workflow_json], []));
  const publication = {
    outcome,
    reasons: reasons.map(scrub),
    version: live.version_number,
    draft: draftKind(release),
    confirmed: !release.isStale,
    draftKept: release.kept !== undefined,
    draftLacks: draftLacks(release),
    changes: changesBetween(base, live.version_number === expected ? blocking : live),
  };
  return { publication, seen: release.seen, mayStillLand: release.mayStillLand };
}

/** A version that is saved over `present`, without the keys that a person has agreed to do without. */
function savable(version: Version, present: Version, { lostKeys, swapsModel }: PublishRequest): Version {
  const kept = swapsModel ? withKeptModel(version, present) : version;
  return lostKeys === "leave_empty" ? withoutLostKeys(kept, present) : kept;
}

/** Publishing patches that were made on another version would undo whatever has changed since. */
function staleEvidence({ replayedOn, expected }: PublishRequest, base: Version | undefined): string[] {
  const definition = base?.workflow_json;
  if (!replayedOn || !definition || !isWorkflow(definition) || fingerprintOf(definition) === replayedOn) return [];
  return [
    `This file was made from a workflow other than version ${expected}. Pull again, and run evolve or validate on that.`,
  ];
}

async function carryOut(release: Release, problems: string[], request: PublishRequest): Promise<Ending> {
  const { seen, wanted, expected, store } = release;
  const refused = async (...reasons: string[]): Promise<Ending> =>
    request.resumes ? withdraw(release, reasons.join(" ")) : { outcome: "refused", reasons };
  const forms = release.kept ? [release.kept, draftToPutBack(release.kept, release)] : [];
  if (forms.some((form) => holds(seen.draft, form) || holds(seen.live, form))) {
    await store.remove();
    release.kept = undefined;
  }
  if (!request.hold && isReleased(release)) return putDraftBack(release, "already_live");
  const live = seen.live.version_number;
  if (live !== expected) {
    return refused(`Version ${live} is live, not version ${expected}. Replay the change on it.`);
  }
  if (problems.length > 0) return refused(...problems);
  if (!request.hold && holds(seen.live, wanted) && !setsAKey(wanted)) return putDraftBack(release, "already_live");

  const draft = personsDraft(seen, wanted);
  if (draft && release.kept) {
    return { outcome: "refused", reasons: ["An earlier draft is still saved aside, and Dograh now holds another."] };
  }
  if (draft && !request.keepDraft)
    return refused("Publishing would overwrite a draft that differs from the live version.");
  const toKeep = draft && savable(draft, wanted, request);
  const keys = keysAtRisk(seen, wanted, toKeep ?? release.kept);
  if (keys.length > 0) return refused(...keys.map(keyProblem));
  if (request.hold) return refused(request.hold);
  if (toKeep) {
    await store.save(toKeep);
    release.kept = toKeep;
  }
  return saveAndPublish(release);
}

function draftLacks(release: Release): string[] {
  const draft = personsDraft(release.seen, release.wanted);
  const { clashes = [], changed = [] } = (draft && releaseOnto(draft, release)) ?? {};
  return [...new Set([...clashes, ...changed])];
}

function draftKind({ seen: { live, draft }, wanted }: Release): Publication["draft"] {
  if (!draft) return "none";
  if (holds(draft, live)) return "same_as_live";
  return holds(draft, wanted) ? "this_file" : "persons";
}

export function changesBetween(from: Version | undefined, to: Version | undefined): FieldChange[] {
  const [before, after] = [from?.workflow_json, to?.workflow_json];
  return before && after && isWorkflow(before) && isWorkflow(after) ? diffWorkflows(before, after) : [];
}
