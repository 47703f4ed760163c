import { z } from "zod";
import { jsonOrUndefined } from "@/lib/input/json-or-undefined";

const text = z.string().trim().max(20_000, "A sample can be 20,000 characters at most.");

/** A tool's sample answer as a designer types it. Empty arguments mean any. */
export const sampleSchema = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[\w-]{1,200}$/, "Name the tool as the model calls it, such as check_stock."),
  arguments: text
    .nullable()
    .transform((typed) => typed || null)
    .refine(
      (typed) => typed === null || z.record(z.string(), z.json()).safeParse(jsonOrUndefined(typed)).success,
      'The arguments must be a JSON object, such as {"day": "Friday"}, or empty.',
    ),
  result: text.refine(
    (typed) => jsonOrUndefined(typed) !== undefined,
    'The answer must be JSON, such as {"status": "success"}.',
  ),
});
