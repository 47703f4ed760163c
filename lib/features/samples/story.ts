import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import { REJECTION_REASONS } from "@/lib/features/review/reasons";

const daysAgo = z.number();
const patch = z.enum(["A", "B", "C"]);

/** A repair names its failure's root cause. A decision is about the latest repair. */
const stepSchema = z.union([
  z.strictObject({ daysAgo, callers: z.array(z.array(z.string())) }),
  z.strictObject({ daysAgo, repair: z.string() }),
  z.strictObject({ daysAgo, reject: patch, reason: z.enum(REJECTION_REASONS), note: z.string() }),
  z.strictObject({ daysAgo, promote: patch }),
  z.strictObject({ daysAgo, rollBack: z.string() }),
]);

export type Step = z.infer<typeof stepSchema>;
export type Letter = z.infer<typeof patch>;

export const fileIn = (folder: string, name: string): SourceFile => ({ name, bytes: readFileSync(join(folder, name)) });

export function optionalFile(folder: string, name: string): SourceFile | null {
  return existsSync(join(folder, name)) ? fileIn(folder, name) : null;
}

export function documentsIn(folder: string): SourceFile[] {
  const knowledge = join(folder, "knowledge");
  return readdirSync(knowledge).map((name) => fileIn(knowledge, name));
}

/** What a sample agent's callers say and its designer decides, oldest first. What the model answers is not in it. */
export function readStory(folder: string): Step[] {
  return z.array(stepSchema).parse(JSON.parse(textOf(fileIn(folder, "story.json"))));
}
