import { explain } from "@/lib/server/refusal";
import { route } from "@/lib/server/request";
import { receive } from "@/lib/server/uploads";

/** PUT, because a browser sends none from another site's page without asking first. */
export function PUT(request: Request): Promise<Response> {
  return route(({ uploads }) =>
    receive(uploads, (request.body as AsyncIterable<Uint8Array> | null) ?? []).then(
      (id) => new Response(id),
      (error) => new Response(explain(error), { status: 400 }),
    ),
  );
}
