import { requireRole } from "@/lib/auth/authorize";
import { explain } from "@/lib/server/refusal";
import { route } from "@/lib/server/request";
import { receive } from "@/lib/server/uploads";

/** A file belongs to no agent yet: the action that takes it checks that. */
export function PUT(request: Request): Promise<Response> {
  return route(({ uploads, person }) => {
    requireRole(person, "design");
    return receive(uploads, (request.body as AsyncIterable<Uint8Array> | null) ?? []).then(
      (id) => new Response(id),
      (error) => new Response(explain(error), { status: 400 }),
    );
  });
}
