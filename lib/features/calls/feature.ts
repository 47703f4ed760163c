import { z } from "zod";
import type { Chore } from "@/lib/features/shared/chore";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, number, view } from "@/lib/features/shared/view";
import { CallStatus } from "@/lib/store/generated/enums";
import { callSearchView, SEARCH_PARAMS } from "./call-search-view";
import { callsView, callView } from "./calls-view";
import { recheckCalls } from "./recheck-calls";
import { playRecording, recordingCues } from "./recording";
import { runCheck } from "./run-check";
import { runProbe } from "./run-probe";
import { resumeChecks } from "./start-check";

const status = z.enum(CallStatus).optional().catch(undefined);

export const views = {
  calls: view({ need: "view" }, { agentId: id, status, only: id.optional().catch(undefined), page }, callsView),
  callSearch: view({ need: "view" }, { agentId: id, status, ...SEARCH_PARAMS }, (db, asked) =>
    callSearchView(db, asked),
  ),
  call: view({ need: "view", idIs: "callId" }, { id: number }, callView),
};

export const services = { playRecording, recordingCues };

export const jobs = { check: runCheck, probe: runProbe };

export const chores: Chore[] = [resumeChecks, recheckCalls];
