import { route } from "@/lib/server/request";
import { VIEWS, type ViewName } from "@/lib/store/views/views";

export function GET(request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> {
  return route(async ({ db }) => {
    const { name } = await params;
    if (!Object.hasOwn(VIEWS, name)) return null;
    const data = await VIEWS[name as ViewName](db, Object.fromEntries(new URL(request.url).searchParams));
    return data && Response.json(data);
  });
}
