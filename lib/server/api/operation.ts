import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import type { Person } from "@/lib/base/permissions";
import { Denial } from "@/lib/base/refusal";
import { authorize, type Guard, requireRole } from "@/lib/features/shared/authorize";
import { type Answer, type Asked, readJson, valid } from "@/lib/server/http/exchange";
import type { Keys } from "@/lib/store/database";

export const API_ROOT = "/api/v1";

type Caller = Keys & { person: Person };

/** `params` are those in the path, written `{name}`, and the rest are the query's. */
type Description<Params extends z.ZodRawShape, Body, Result extends z.ZodType> = {
  method: "GET" | "POST" | "PUT";
  path: string;
  summary: string;
  guard: Guard;
  params: Params;
  body?: z.ZodType<Body>;
  bodyBytes?: number;
  status?: number;
  result: Result;
};

export type Operation = Description<z.ZodRawShape, unknown, z.ZodType> & {
  answer(caller: Caller, asked: Asked, inPath: Record<string, string>): Promise<Answer>;
};

const withPlace = ({ path, message }: z.core.$ZodIssue): string =>
  `${path.length > 0 ? `${path.join(".")}: ` : ""}${message.replace(/\.?$/, ".")}`;

/** The schemas that describe an operation also check its input, and let nothing else out in its result. */
export function operation<Params extends z.ZodRawShape, Body, Result extends z.ZodType>(
  description: Description<Params, Body, Result>,
  act: (caller: Caller, params: z.infer<z.ZodObject<Params>>, body: Body) => Promise<z.input<Result> | null>,
): Operation {
  const { guard, body, bodyBytes = LIMITS.formBytes, status = 200, result } = description;
  const paramsSchema = z.strictObject(description.params);
  return {
    ...description,
    async answer(caller, { request, url }, inPath) {
      requireRole(caller.person, guard.need);
      const params = valid(paramsSchema, { ...Object.fromEntries(url.searchParams), ...inPath }, withPlace);
      await authorize(caller.db, caller.person, guard, params);
      const input = body && valid(body, await readJson(request, bodyBytes), withPlace);
      const found = await act(caller, params, input as Body);
      if (found === null) throw new Denial(404, "Nothing has this id.");
      return { status, json: result.parse(found) };
    },
  };
}
