import { route } from "@/lib/server/request";

export function GET(request: Request): Promise<Response> {
  const address = Object.fromEntries(new URL(request.url).searchParams);
  return route((context) => context.exportRows(context, address));
}
