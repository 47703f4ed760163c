import { z } from "zod";

const words = z.string().max(10_000);

/** `document` is the file's name, whose extension may change, and `table` is the table's `heading`. */
const inTable = { document: words, table: words };

export const choiceSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("column"), ...inTable, column: words, forCallers: z.boolean() }),
  z.strictObject({ kind: z.literal("row"), ...inTable, row: words, forCallers: z.boolean() }),
  /** `was` is the file's own text in the cell. The correction lapses when the file gives another value there. */
  z.strictObject({ kind: z.literal("cell"), ...inTable, row: words, column: words, was: words, value: words }),
]);

/** Of two choices about one thing, the later counts. */
export const choicesSchema = z.array(choiceSchema);

/** What a person decided about a table. It names things by their words, so it holds when they move. */
export type Choice = z.infer<typeof choiceSchema>;
