import { publicUrl } from "@/lib/base/public-url";
import { newerThanTested } from "@/lib/dograh/tested-version";
import type { Call } from "@/lib/engine/calls/call";
import { type OwnModel, ownModelOf } from "@/lib/engine/calls/own-model";
import type { RouteAgreement } from "@/lib/engine/gate/route-agreement";
import type { ModelSettings } from "@/lib/engine/models/settings";
import type { Queries } from "@/lib/store/database";
import type { DograhLink, Job } from "@/lib/store/generated/client";
import { modelPlaying, settingsInForce } from "@/lib/store/queries/agent-model";
import { newestRealCalls } from "@/lib/store/queries/calls";
import { editorUrlOf } from "@/lib/store/queries/dograh-link";
import { ACTIVE, isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import type { RunCounts } from "./run-states";
import { countRuns } from "./run-states";

export type LinkView = Pick<DograhLink, "agentId" | "problem" | "hasDraft" | "checksTests"> & {
  name: string;
  syncedAt: string | null;
  cuedAt: string | null;
  cueUrl: string;
  isSyncing: boolean;
  runs: RunCounts;
  documentProblems: string[];
  ownModel: OwnModel | null;
  /** The model that plays the agent in replay. */
  playedBy: string;
  routes: { measured: RouteAgreement | null; isMeasuring: boolean; problem: string | null };
};

export type ConnectionView = {
  id: string;
  url: string;
  editorUrl: string;
  keyEnding: string;
  readOnly: boolean;
  hasCueSecret: boolean;
  /** Said of a Dograh that is newer than the tested one. */
  newer: string | null;
  links: LinkView[];
};

export async function connectionsView(db: Queries, id?: string): Promise<ConnectionView[]> {
  const connections = await db.connection.findMany({
    where: { id },
    include: { links: { include: { agent: { select: { name: true } } }, orderBy: { workflowId: "asc" } } },
    orderBy: { createdAt: "asc" },
  });
  const agentIds = connections.flatMap(({ links }) => links.map((link) => link.agentId));
  const jobs = await db.job.findMany({
    where: {
      OR: [
        { agentId: { in: agentIds }, kind: "routes" },
        { kind: "sync", ...ACTIVE },
      ],
    },
    orderBy: { createdAt: "desc" },
  });
  const shared = {
    jobs,
    settings: await settingsInForce(db),
    runsOf: await countRuns(db, agentIds),
    newest: await newestRealCalls(db, agentIds),
  };
  return connections.map((connection) => ({
    id: connection.id,
    url: connection.url,
    editorUrl: editorUrlOf(connection),
    keyEnding: connection.keyEnding,
    readOnly: connection.readOnly,
    newer: newerThanTested(connection.version),
    hasCueSecret: connection.cueDigest !== null,
    links: connection.links.map((link) => linkView(link, link.agent.name, shared)),
  }));
}

/** What is read once for all agents. `jobs` has the newest first. */
type Shared = {
  jobs: Job[];
  settings: ModelSettings;
  runsOf(agentId: string): RunCounts;
  newest: Map<string, Call | null>;
};

function linkView(link: DograhLink, name: string, { jobs, settings, runsOf, newest }: Shared): LinkView {
  const { agentId, problem, hasDraft, checksTests } = link;
  const latestJob = (kind: "sync" | "routes"): Job | null =>
    jobs.find((job) => job.agentId === agentId && job.kind === kind) ?? null;
  const playedBy = modelPlaying(settings, newest.get(agentId));
  const measured = stored("routeAgreement", link.routes);
  const measuring = latestJob("routes");
  return {
    agentId,
    name,
    problem,
    hasDraft,
    checksTests,
    syncedAt: link.syncedAt?.toISOString() ?? null,
    cuedAt: link.cuedAt?.toISOString() ?? null,
    cueUrl: `${publicUrl()}/api/dograh/${agentId}`,
    isSyncing: isActive(latestJob("sync")),
    runs: runsOf(agentId),
    documentProblems: stored("texts", link.documentProblems),
    ownModel: ownModelOf(newest.get(agentId)?.context),
    playedBy,
    routes: {
      measured: measured?.model === playedBy ? measured : null,
      isMeasuring: isActive(measuring),
      problem: measuring?.status === "failed" ? measuring.message : null,
    },
  };
}
