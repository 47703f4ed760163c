import { z } from "zod";
import { sameConversation } from "@/lib/dograh/compare";
import type { Dograh } from "@/lib/dograh/connect";
import { documentsOf, listTools } from "@/lib/dograh/library";
import { fetchingFrom } from "@/lib/dograh/runs/fetch-runs";
import { countOpenRuns, type ListedRun } from "@/lib/dograh/runs/list-runs";
import { versionOfRun } from "@/lib/dograh/runs/test-runs";
import { redactDefinition, redactTool } from "@/lib/dograh/secrets/redact";
import { readVersions, type Version, type Versions } from "@/lib/dograh/versions";
import { fetchDocuments } from "./fetch-documents";
import { type Folder, openFolder } from "./folder";
import { allRuns, type Progress, runFile, saveRuns } from "./pull-runs";

export type LeftOut = Record<"open" | "draftTests" | "unknownVersion" | "withoutLog" | "failed", number>;

export type Pulled = {
  name: string;
  version: number;
  /** The number of the unpublished draft, which is never pulled. */
  draft: number | null;
  calls: number;
  /** The runs that this pull had to fetch. */
  fetched: number;
  olderVersions: { version: number; calls: number }[];
  leftOut: LeftOut;
  tools: number;
  documents: string[];
  problems: string[];
  /** False when a run or a document failed to arrive, so that another pull may add it. */
  complete: boolean;
};

export async function pullAgent(dograh: Dograh, agent: number, out: string, onProgress: Progress): Promise<Pulled> {
  const { name } = await dograh.get(`/workflow/fetch/${agent}`, z.object({ name: z.string() }));
  const folder = await openFolder(out, `agent ${agent} at ${dograh.address}`);
  try {
    folder.state.runs = await allRuns(dograh, agent, folder.state.runs, onProgress);
    const open = await countOpenRuns(dograh, agent);
    // After the runs, so that the version of each is known.
    const versions = await readVersions(dograh, agent);
    const { live, draft, older } = versions;
    const tools = await listTools(dograh);
    const { ranOn, leftOut } = sortRuns(folder.state.runs, versions);
    const fetching = { ...fetchingFrom(dograh, agent, versions, tools), keepsTests: true };
    const wanted = [...ranOn.values()].flat();
    const { fetched, failed } = await saveRuns(fetching, folder, wanted, onProgress);
    const documents = await fetchDocuments(dograh, folder, documentsOf(live.workflow_json));

    const counts = new Map<Version, number>();
    for (const [version, runs] of ranOn) {
      const logged = runs.filter((run) => folder.has(runFile(run)));
      await stageVersion(folder, name, version, logged);
      counts.set(version, logged.length);
    }
    await folder.stage("tools.json", asJson(tools.map(redactTool)));
    await folder.commit();

    const saved = [...counts.values()].reduce((sum, count) => sum + count, 0);
    return {
      name,
      version: live.version_number,
      draft: draft?.version_number ?? null,
      calls: counts.get(live) ?? 0,
      fetched,
      olderVersions: older.map((version) => ({ version: version.version_number, calls: counts.get(version) ?? 0 })),
      leftOut: { open, ...leftOut, withoutLog: wanted.length - saved - failed, failed },
      tools: tools.length,
      documents: documents.files,
      problems: [
        ...documents.problems,
        ...folder.rescued.map(({ file, copy }) => `Your edit of ${file} is now in ${copy}.`),
      ],
      complete: failed === 0 && !documents.failed,
    };
  } finally {
    await folder.close();
  }
}

/** A run belongs to the version that it ran, or to the live one where the two hold the same conversation. */
function sortRuns(
  runs: ListedRun[],
  versions: Versions,
): { ranOn: Map<Version, ListedRun[]>; leftOut: Pick<LeftOut, "draftTests" | "unknownVersion"> } {
  const { live, older } = versions;
  const ranOn = new Map([...older, live].map((version): [Version, ListedRun[]] => [version, []]));
  const likeLive = new Set(older.filter(({ workflow_json }) => sameConversation(workflow_json, live.workflow_json)));
  const leftOut = { draftTests: 0, unknownVersion: 0 };
  for (const run of runs) {
    const version = versionOfRun(run, versions);
    if (version === "unknown_version") leftOut.unknownVersion++;
    else if (version === "draft_test") leftOut.draftTests++;
    else ranOn.get(likeLive.has(version) ? live : version)?.push(run);
  }
  return { ranOn, leftOut };
}

async function stageVersion(folder: Folder, name: string, version: Version, runs: ListedRun[]): Promise<void> {
  const { version_number, workflow_json, status } = version;
  const place = status === "published" ? "" : `versions/${version_number}/`;
  async function* lines(): AsyncGenerator<string> {
    for (const run of runs) yield String(await folder.read(runFile(run)));
  }
  await folder.stage(`${place}calls.jsonl`, place && runs.length === 0 ? null : lines());
  const workflow_definition = redactDefinition(workflow_json);
  await folder.stage(`${place}workflow.json`, asJson({ name, version_number, workflow_definition }));
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
