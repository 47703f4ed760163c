import { attachment, route } from "@/lib/server/request";

export function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  return route(async (context) => {
    const view = await context.views.goalsOverview(context, await params);
    const goals = view?.goals.map(({ goal }) => goal);
    return goals ? attachment(`${JSON.stringify(goals, null, 2)}\n`, "goals.json", "application/json") : null;
  });
}
