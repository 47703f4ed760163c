import { z } from "zod";
import { InputError } from "@/lib/base/input-error";

export type Environment = Record<string, string | undefined>;

export const address = z.url({
  protocol: /^https?$/,
  error: "must be an address that starts with http:// or https://.",
});

export const token = z.string().regex(/^[ -~]+$/, "holds a character that cannot be part of a key.");

/** An empty variable is one that is not set. A bad one is refused by name. */
export function variableReader(env: Environment): <T>(name: string, schema: z.ZodType<T>) => T | undefined {
  return (name, schema) => {
    const value = env[name]?.trim();
    if (!value) return undefined;
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw new InputError(name, null, parsed.error.issues[0]?.message ?? "is not valid.");
    return parsed.data;
  };
}
