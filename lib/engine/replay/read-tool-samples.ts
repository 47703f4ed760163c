import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { describeIssue, parseJson } from "@/lib/base/parse-json";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import { writtenSampleSchema } from "@/lib/engine/calls/scenario";
import type { ToolSample } from "./agent";

const samplesSchema = z.array(writtenSampleSchema);

export function readToolSamples(file: SourceFile): ToolSample[] {
  const { data, error } = samplesSchema.safeParse(parseJson(textOf(file), file.name));
  if (error) {
    const problems = error.issues.slice(0, 3).map((issue) => describeIssue(issue));
    throw new InputError(file.name, null, `it is not a list of {name, arguments, result}: ${problems.join("; ")}.`);
  }
  return data.map(asToolSample);
}

export function asToolSample({ name, arguments: input, result }: z.infer<typeof writtenSampleSchema>): ToolSample {
  return { name, arguments: input ? JSON.stringify(input) : null, result: JSON.stringify(result) };
}
