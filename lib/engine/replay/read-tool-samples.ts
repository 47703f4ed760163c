import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { describeIssue, parseJson } from "@/lib/base/parse-json";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { ToolSample } from "./agent";

const samplesSchema = z.array(
  z.object({ name: z.string(), arguments: z.record(z.string(), z.json()).nullish(), result: z.json() }),
);

export function readToolSamples(file: SourceFile): ToolSample[] {
  const { data, error } = samplesSchema.safeParse(parseJson(textOf(file), file.name));
  if (error) {
    const problems = error.issues.slice(0, 3).map((issue) => describeIssue(issue));
    throw new InputError(file.name, null, `it is not a list of {name, arguments, result}: ${problems.join("; ")}.`);
  }
  return data.map(({ name, arguments: input, result }) => ({
    name,
    arguments: input ? JSON.stringify(input) : null,
    result: JSON.stringify(result),
  }));
}
