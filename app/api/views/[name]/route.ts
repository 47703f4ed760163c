import type { ViewName } from "@/lib/server/features";
import { route } from "@/lib/server/request";

export function GET(request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> {
  return route(async (context) => {
    const { name } = await params;
    if (!Object.hasOwn(context.views, name)) return null;
    const data = await context.views[name as ViewName](context, Object.fromEntries(new URL(request.url).searchParams));
    return data && Response.json(data);
  });
}
