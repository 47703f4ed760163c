import { authorize } from "@/lib/features/shared/authorize";
import { attachment, route } from "@/lib/server/request";
import { scenariosOf } from "@/lib/store/queries/scenarios";

/** The file holds callers' words unmasked, since its scenarios must play as they do here. */
export function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  return route(async ({ db, person }) => {
    const { id } = await params;
    await authorize(db, person, { need: "design" }, { agentId: id });
    if (!(await db.agent.count({ where: { id } }))) return null;
    const json = `${JSON.stringify(await scenariosOf(db, id), null, 2)}\n`;
    return attachment(json, "scenarios.json", "application/json");
  });
}
