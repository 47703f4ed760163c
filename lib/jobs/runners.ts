import type { JobKind } from "@/lib/store/jobs";
import type { JobRunner } from "./job-context";
import { runAsk } from "./run-ask";
import { runCheck } from "./run-check";
import { runEdit } from "./run-edit";
import { runProbe } from "./run-probe";
import { runRepair } from "./run-repair";
import { runRoutes } from "./run-routes";
import { runSameShape } from "./run-same-shape";
import { runSensoUpload } from "./run-senso-upload";
import { runSync } from "./run-sync";

export const RUNNERS: Record<JobKind, JobRunner> = {
  check: runCheck,
  probe: runProbe,
  repair: runRepair,
  edit: runEdit,
  same_shape: runSameShape,
  senso: runSensoUpload,
  sync: runSync,
  routes: runRoutes,
  ask: runAsk,
};
