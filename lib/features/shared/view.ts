import { z } from "zod";
import type { Person } from "@/lib/base/permissions";
import type { Database, Keys } from "@/lib/store/database";
import type { SubjectKey } from "@/lib/store/queries/subjects";
import { authorize, type Guard } from "./authorize";

export type Asking = Keys & { person: Person };

type View<Result> = (asking: Asking, params: unknown) => Promise<Result | null>;

export const id = z.string();
export const number = z.coerce.number().pipe(z.int32());

/** Parameters come from an address, so ones that make no sense name nothing. `idIs` says what `id` names. */
export function view<Shape extends z.ZodRawShape, Result>(
  guard: Guard & { idIs?: SubjectKey },
  shape: Shape,
  read: (db: Database, params: z.infer<z.ZodObject<Shape>>, asking: Asking) => Promise<Result | null>,
): View<Result> {
  const schema = z.object(shape);
  return async (asking, params) => {
    const parsed = schema.safeParse(params);
    const fields: Record<string, unknown> = { ...parsed.data };
    await authorize(asking.db, asking.person, guard, { ...fields, ...(guard.idIs && { [guard.idIs]: fields.id }) });
    return parsed.success ? read(asking.db, parsed.data, asking) : null;
  };
}
