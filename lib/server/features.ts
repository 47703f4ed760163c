import * as accounts from "@/lib/features/accounts/feature";
import * as agents from "@/lib/features/agents/feature";
import * as alerts from "@/lib/features/alerts/feature";
import * as ask from "@/lib/features/ask/feature";
import * as automation from "@/lib/features/automation/feature";
import * as calls from "@/lib/features/calls/feature";
import * as goals from "@/lib/features/goals/feature";
import * as inbox from "@/lib/features/inbox/feature";
import * as privacy from "@/lib/features/privacy/feature";
import * as release from "@/lib/features/release/feature";
import * as repair from "@/lib/features/repair/feature";
import * as review from "@/lib/features/review/feature";
import * as samples from "@/lib/features/samples/feature";
import * as settings from "@/lib/features/settings/feature";
import type { Chore } from "@/lib/features/shared/chore";
import type { JobRunner } from "@/lib/features/shared/job-context";
import * as stats from "@/lib/features/stats/feature";
import * as sync from "@/lib/features/sync/feature";
import * as tests from "@/lib/features/tests/feature";
import * as together from "@/lib/features/together/feature";
import type { JobKind } from "@/lib/store/queue/jobs";

/** Everything that pages read. A page renders its view on the server, and the browser keeps it fresh. */
export const VIEWS = {
  ...accounts.views,
  ...agents.views,
  ...alerts.views,
  ...ask.views,
  ...automation.views,
  ...calls.views,
  ...goals.views,
  ...inbox.views,
  ...privacy.views,
  ...release.views,
  ...repair.views,
  ...review.views,
  ...settings.views,
  ...stats.views,
  ...sync.views,
  ...tests.views,
  ...together.views,
};

/** What actions call. They get it from the runtime, which keeps the engine and its packages out of Next's bundle. */
export const SERVICES = {
  ...accounts.services,
  ...agents.services,
  ...alerts.services,
  ...ask.services,
  ...automation.services,
  ...calls.services,
  ...goals.services,
  ...privacy.services,
  ...release.services,
  ...repair.services,
  ...review.services,
  ...samples.services,
  ...settings.services,
  ...stats.services,
  ...sync.services,
  ...tests.services,
  ...together.services,
};

export const JOBS: Record<JobKind, JobRunner> = {
  ...agents.jobs,
  ...ask.jobs,
  ...calls.jobs,
  ...goals.jobs,
  ...repair.jobs,
  ...sync.jobs,
  ...tests.jobs,
};

export const CHORES: Chore[] = [
  accounts,
  alerts,
  automation,
  calls,
  goals,
  privacy,
  release,
  stats,
  sync,
  together,
].flatMap(({ chores }) => chores);

export type ViewName = keyof typeof VIEWS;
export type ViewData<Name extends ViewName> = NonNullable<Awaited<ReturnType<(typeof VIEWS)[Name]>>>;
export type ViewParams = Record<string, string | string[] | undefined>;
