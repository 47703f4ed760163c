import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import lockfile from "proper-lockfile";
import { LIMITS } from "@/lib/base/limits";
import { textOf } from "@/lib/base/source-file";
import { draftFile } from "@/lib/dograh/publish/draft-file";
import { type Publication, publishWorkflow } from "@/lib/dograh/publish/publish-workflow";
import type { Step } from "@/lib/dograh/publish/release";
import { unmetNeeds } from "@/lib/dograh/publish/unmet-needs";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { EXIT, type ExitStatus } from "../exit-status";
import { readSource } from "../files";
import type { PublishOptions } from "../options";
import { formatChange } from "../output/format-change";
import { indented, plain, print, printJson, tell } from "../output/terminal";
import { withDograh } from "../with-dograh";

const KILLED_AFTER_MS = 3_000;

const ENDINGS: Record<Publication["outcome"], { status: ExitStatus; heading: string }> = {
  published: { status: EXIT.ok, heading: "Published, and read back from Dograh." },
  already_live: { status: EXIT.ok, heading: "This file is live already, so no new version was made." },
  refused: { status: EXIT.wrong, heading: "Refused: this file was not published." },
  unfinished: { status: EXIT.couldNotTell, heading: "Not finished. The same command is safe to run again." },
};

const DRAFTS: Record<Publication["draft"], string> = {
  none: "there is no draft",
  same_as_live: "the draft is the same",
  this_file: "the draft holds this file, which editor tests will run",
  persons: "the draft holds someone's unpublished work",
};

const STEPS: Record<Step, string> = {
  saving: "Saving the file as the draft",
  publishing: "The draft holds the file. Publishing it",
  restoring: "Putting the draft back",
};

export async function publish(options: PublishOptions): Promise<ExitStatus> {
  const file = await readSource(options.workflow, LIMITS.workflowBytes);
  const { workflow } = readWorkflow(file);
  const { before_publishing, replayed_on: replayedOn } = JSON.parse(textOf(file));
  const notices = [before_publishing ?? []].flat().map(String);
  const { agent, expectVersion: expected, keepDraft = false } = options;

  return withDograh(options, async (dograh) => {
    const store = draftFile(dirname(options.workflow), dograh.address, agent);
    // Said before each write, so that the last line tells where a killed command stood.
    const onStep = (step: Step, live: number, isKept: boolean): void =>
      tell(`Version ${live} is live. ${isKept ? `The person's draft is in ${store.path}. ` : ""}${STEPS[step]}…`);
    const unmet = await unmetNeeds(dograh, workflow, notices);
    const request = { agent, expected, workflow, unmet, replayedOn, keepDraft, store, onStep };
    const unlock = await waitForTurn(basename(store.path));
    const { draftKept, ...publication } = (await publishWorkflow(dograh, request).finally(unlock)).publication;
    const result = { ...publication, savedDraft: draftKept ? store.path : null };
    if (options.json) await printJson(result);
    else await print(...describe(result, options));
    return ENDINGS[result.outcome].status;
  });
}

/** A second command on the same agent could publish the draft that the first has just put back. */
async function waitForTurn(name: string): Promise<() => Promise<void>> {
  const unlock = await lockfile.lock(join(tmpdir(), `regraft-${process.getuid?.()}-${name}`), {
    realpath: false,
    stale: KILLED_AFTER_MS,
    retries: { retries: 600, factor: 1, minTimeout: 200 },
    // Stopping halfway through a release would be worse than going on without the lock.
    onCompromised: () => {},
  });
  return () => unlock().catch(() => {});
}

function describe(
  result: Omit<Publication, "draftKept"> & { savedDraft: string | null },
  { expectVersion, keepDraft }: PublishOptions,
): string[] {
  const { outcome, reasons, changes, version, draft, confirmed, savedDraft } = result;
  const standing = `ersion ${version} is live, and ${DRAFTS[draft]}.`;
  const hasMoved = version !== expectVersion;
  const mayKeep = outcome === "refused" && draft === "persons" && !hasMoved && !keepDraft;
  return [
    ENDINGS[outcome].heading,
    ...reasons.map(plain),
    ...(changes.length > 0
      ? [`From version ${expectVersion} to ${hasMoved ? `version ${version}` : "the draft"}:`]
      : []),
    ...changes.map((change) => indented(formatChange(change), 2)),
    confirmed ? `V${standing}` : `The last step may or may not have happened. Before it: v${standing}`,
    ...(savedDraft
      ? [`The person's draft is saved in ${plain(savedDraft)}. Delete that file only once its work is safe.`]
      : []),
    ...(mayKeep ? ["--keep-draft saves the draft to a file, publishes, and puts the draft back."] : []),
  ];
}
