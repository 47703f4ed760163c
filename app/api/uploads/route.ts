import { explain } from "@/lib/base/refusal";
import { receive } from "@/lib/features/agents/uploads";
import { requireRole } from "@/lib/features/shared/authorize";
import { route } from "@/lib/server/request";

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
