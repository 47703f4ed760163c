import { headers } from "next/headers";
import { notFound } from "next/navigation";
import type { z } from "zod";
import { authorize } from "@/lib/auth/authorize";
import type { Permission, Person } from "@/lib/auth/permissions";
import { signedInPerson } from "@/lib/auth/sessions";
import type { ViewData, ViewName, ViewParams } from "@/lib/server/areas/all";
import { explain, Refusal } from "./refusal";
import { type Runtime, runtime } from "./runtime";

export type ActionResult<Value> = { value: Value } | { error: string };

type SignedIn = Runtime & { person: Person };

const SIGNED_OUT = "You are signed out. Open the link that Regraft printed in its terminal.";

/** The only way from a page, a route or an action to the database, so that none can leave out the check. */
export async function signedIn(): Promise<SignedIn | null> {
  const cookie = (await headers()).get("cookie");
  const person = await signedInPerson(runtime(), cookie);
  return person && { ...runtime(), person };
}

export async function requireSignedIn(): Promise<SignedIn> {
  const context = await signedIn();
  if (!context) throw new Refusal(SIGNED_OUT);
  return context;
}

export async function pageView<Name extends ViewName>(name: Name, params: ViewParams = {}): Promise<ViewData<Name>> {
  const context = await requireSignedIn();
  return ((await context.views[name](context, params)) as ViewData<Name> | null) ?? notFound();
}

export async function route(answer: (context: SignedIn) => Promise<Response | null>): Promise<Response> {
  const context = await signedIn();
  const response = context
    ? ((await answer(context)) ?? new Response("Not found.", { status: 404 }))
    : new Response(SIGNED_OUT, { status: 401 });
  response.headers.set("Cache-Control", "no-store");
  return response;
}

/** The permission is needed for each agent that the input names. Next hides what an action throws, so a refusal travels as a value. */
export async function action<Input, Value>(
  need: Permission,
  schema: z.ZodType<Input>,
  input: unknown,
  act: (context: SignedIn, input: Input) => Promise<Value>,
): Promise<ActionResult<Value>> {
  try {
    const context = await requireSignedIn();
    const parsed = schema.safeParse(input);
    if (!parsed.success) return { error: parsed.error.issues.map((issue) => issue.message).join(" ") };
    await authorize(context.db, context.person, { need }, parsed.data);
    return { value: await act(context, parsed.data) };
  } catch (error) {
    return { error: explain(error) };
  }
}
