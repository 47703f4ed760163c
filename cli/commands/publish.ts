import { basename, dirname } from "node:path";
import type { PublishedDocument } from "@/cli/publish-documents";
import { describeDocument, needsAt, othersUsing, publishedDocument, uploadNeeds } from "@/cli/publish-documents";
import { openTurns } from "@/cli/publish-turn";
import { LIMITS } from "@/lib/base/limits";
import { textOf } from "@/lib/base/source-file";
import type { DocumentNeed } from "@/lib/dograh/documents/file-documents";
import { withDocument } from "@/lib/dograh/documents/file-documents";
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

const NOT_UPLOADED = "Dograh needs the documents below. Read them, and give --upload to go on.";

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

type Result = Omit<Publication, "draftKept"> & { savedDraft: string | null; documents: PublishedDocument[] };

export async function publish(options: PublishOptions): Promise<ExitStatus> {
  const file = await readSource(options.workflow, LIMITS.workflowBytes);
  const { workflow: written } = readWorkflow(file);
  const { before_publishing, replayed_on: replayedOn } = JSON.parse(textOf(file));
  const notices = [before_publishing ?? []].flat().map(String);
  const { agent, expectVersion: expected, carryIntoDraft: carries = false, knowledge, upload } = options;
  const keepDraft = carries || (options.keepDraft ?? false);
  return withDograh(options, async (dograh) => {
    const store = draftFile(dirname(options.workflow), dograh.address, agent);
    // Said before each write, so that the last line tells where a killed command stood.
    const onStep = (step: Step, live: number, isKept: boolean): void =>
      tell(`Version ${live} is live. ${isKept ? `The person's draft is in ${store.path}. ` : ""}${STEPS[step]}…`);
    const turns = await openTurns(basename(store.path), dograh.address, options);

    /** While a document is still to come, it only finds out whether anything else is in the way. */
    async function attempt(needs: DocumentNeed[]): Promise<Publication> {
      const workflow = needs.reduce(withDocument, written);
      const unmet = await unmetNeeds(
        dograh,
        workflow,
        notices,
        needs.map((need) => need.upload.document),
      );
      const hold = needs.some(({ id }) => !id || !upload) ? NOT_UPLOADED : undefined;
      const request = { agent, expected, workflow, unmet, hold, replayedOn, keepDraft, carries, store, onStep };
      return (await turns.take(() => publishWorkflow(dograh, request))).publication;
    }

    try {
      const needs = knowledge ? await needsAt(knowledge, turns.choices, { dograh, workflow: written, notices }) : [];
      const others = await othersUsing(dograh, agent, needs);
      let ended = await attempt(needs);
      if (upload && ended.reasons.includes(NOT_UPLOADED)) {
        await uploadNeeds(dograh, needs);
        ended = await attempt(needs);
      }
      const { draftKept, ...publication } = ended;
      const documents = needs.map((need, at) => publishedDocument(need, others[at]));
      const result = { ...publication, savedDraft: draftKept ? store.path : null, documents };
      if (options.json) await printJson(result);
      else await print(...describe(result, { ...options, keepDraft }));
      return ENDINGS[result.outcome].status;
    } finally {
      await turns.close();
    }
  });
}

function describe(result: Result, { expectVersion, keepDraft, upload }: PublishOptions): string[] {
  const { outcome, reasons, changes, version, draft, confirmed, savedDraft, draftLacks, documents } = result;
  const standing = `ersion ${version} is live, and ${DRAFTS[draft]}.`;
  const hasMoved = version !== expectVersion;
  const mayKeep = outcome === "refused" && draft === "persons" && !hasMoved && !keepDraft;
  return [
    ENDINGS[outcome].heading,
    ...reasons.map(plain),
    ...documents.flatMap((document) => describeDocument(document, !upload)),
    ...(changes.length > 0
      ? [`From version ${expectVersion} to ${hasMoved ? `version ${version}` : "the draft"}:`]
      : []),
    ...changes.map((change) => indented(formatChange(change), 2)),
    confirmed ? `V${standing}` : `The last step may or may not have happened. Before it: v${standing}`,
    ...(draftLacks.length > 0
      ? [plain(`The draft lacks this change in ${draftLacks.join(" and ")}. Publishing it would undo that.`)]
      : []),
    ...(savedDraft
      ? [`The person's draft is saved in ${plain(savedDraft)}. Delete that file only once its work is safe.`]
      : []),
    ...(mayKeep
      ? [
          "--keep-draft saves the draft to a file, publishes, and puts the draft back.",
          "--carry-into-draft also makes this change in it.",
        ]
      : []),
  ];
}
