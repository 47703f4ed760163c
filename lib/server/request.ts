import { headers } from "next/headers";
import { forbidden, notFound } from "next/navigation";
import { cache } from "react";
import type { z } from "zod";
import type { Permission, Person } from "@/lib/base/permissions";
import { explain, isDenial, signedOut } from "@/lib/base/refusal";
import { authorize, type Guard, requireRole } from "@/lib/features/shared/authorize";
import type { ViewData, ViewName, ViewParams } from "./features";
import { type Runtime, runtime } from "./runtime";

export type ActionResult<Value> = { value: Value } | { error: string };

type SignedIn = Runtime & { person: Person };

/** The way from a page, a route or an action to the database, so that none can leave out the check. */
export const signedIn = cache(async (): Promise<SignedIn | null> => {
  const person = await runtime().sessions.personOf((await headers()).get("cookie"));
  return person && { ...runtime(), person };
});

export async function requireSignedIn(): Promise<SignedIn> {
  const context = await signedIn();
  if (!context) throw signedOut();
  return context;
}

/** Shows app/forbidden.tsx in place of a page that the person may not see. */
function showRefusal(error: unknown): never {
  if (isDenial(error) && error.status === 403) forbidden();
  throw error;
}

export async function pageView<Name extends ViewName>(name: Name, params: ViewParams = {}): Promise<ViewData<Name>> {
  const context = await requireSignedIn();
  return ((await context.views[name](context, params).catch(showRefusal)) as ViewData<Name> | null) ?? notFound();
}

/** For a page that reads no view. */
export async function requirePermission(need: Permission): Promise<void> {
  const { db, person } = await requireSignedIn();
  await authorize(db, person, { need }, {}).catch(showRefusal);
}

/** `answer` authorizes, by itself or through a view. A refusal becomes a 401 or a 403, and null a 404. */
export async function route(answer: (context: SignedIn) => Promise<Response | null>): Promise<Response> {
  const response = await requireSignedIn()
    .then(answer)
    .then(
      (found) => found ?? new Response("Not found.", { status: 404 }),
      (error: unknown) => new Response(explain(error), { status: isDenial(error) ? error.status : 500 }),
    );
  response.headers.set("Cache-Control", "no-store");
  return response;
}

/** The permission is needed for each agent that the input names. Next hides what an action throws, so a refusal travels as a value. */
export async function action<Input, Value>(
  need: Permission | Guard,
  schema: z.ZodType<Input>,
  input: unknown,
  act: (context: SignedIn, input: Input) => Promise<Value>,
): Promise<ActionResult<Value>> {
  const guard = typeof need === "string" ? { need } : need;
  try {
    const context = await requireSignedIn();
    requireRole(context.person, guard.need);
    const parsed = schema.safeParse(input);
    if (!parsed.success) return { error: parsed.error.issues.map((issue) => issue.message).join(" ") };
    await authorize(context.db, context.person, guard, parsed.data);
    return { value: await act(context, parsed.data) };
  } catch (error) {
    return { error: explain(error) };
  }
}

export function attachment(body: BodyInit, name: string, type: string): Response {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return new Response(body, {
    headers: { "Content-Type": type, "Content-Disposition": `attachment; filename*=UTF-8''${encoded}` },
  });
}
