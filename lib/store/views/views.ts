import { z } from "zod";
import { runtime } from "@/lib/server/runtime";
import type { Queries } from "../database";
import { CallStatus } from "../generated/enums";
import { agentView } from "./agent-view";
import { agentsView } from "./agents-view";
import { callsView, callView } from "./calls-view";
import { cellView } from "./cell-view";
import { editView } from "./edit-view";
import { failureView } from "./failure-view";
import { inboxView, sidebarView } from "./inbox-view";

import { pageParam as page } from "./paging";
import { settingsView } from "./settings-view";

type View<Result> = (db: Queries, params: unknown) => Promise<Result | null>;

/** Parameters come from an address, so ones that make no sense name nothing. */
function view<Shape extends z.ZodRawShape, Result>(
  shape: Shape,
  read: (db: Queries, params: z.infer<z.ZodObject<Shape>>) => Promise<Result | null>,
): View<Result> {
  const schema = z.object(shape);
  return async (db, params) => {
    const parsed = schema.safeParse(params);
    return parsed.success ? read(db, parsed.data) : null;
  };
}

const id = z.string();
const number = z.coerce.number().pipe(z.int32());

/** Everything that pages read. A page renders its view on the server, and the browser keeps it fresh. */
export const VIEWS = {
  sidebar: view({}, sidebarView),
  agents: view({ page }, agentsView),
  agent: view({ id }, agentView),
  knowledge: view({ id, search: z.string().optional(), document: z.string().optional(), page }, (db, params) =>
    runtime().knowledgeView(db, params),
  ),
  warnings: view({ id }, (db, params) => runtime().warningsView(db, params)),
  inbox: view({ agentId: id.optional(), show: z.enum(["open", "resolved", "all"]).catch("open"), page }, inboxView),
  calls: view({ agentId: id, status: z.enum(CallStatus).optional().catch(undefined), page }, callsView),
  call: view({ id: number }, callView),
  failure: view({ id, repair: id.optional(), round: number.optional().catch(undefined) }, failureView),
  edit: view({ id }, editView),
  estimate: view({ failureId: id, thorough: z.stringbool().catch(false) }, (_, params) =>
    runtime().estimateView(runtime(), params),
  ),
  cell: view({ candidateId: id, caseId: id }, cellView),
  memory: view({ page }, (db, params) => runtime().memoryView(db, params)),
  settings: view({}, settingsView),
};

export type ViewName = keyof typeof VIEWS;
export type ViewData<Name extends ViewName> = NonNullable<Awaited<ReturnType<(typeof VIEWS)[Name]>>>;
export type ViewParams = Record<string, string | string[] | undefined>;
