import { z } from "zod";
import type { SourceFile } from "@/lib/input/source-file";
import { Refusal } from "./refusal";
import { uploadSizeProblem } from "./upload-size";

export const uploadSchema = z.instanceof(FormData);

export async function filesOf(form: FormData, field: string): Promise<SourceFile[]> {
  const problem = uploadSizeProblem(form);
  if (problem) throw new Refusal(problem);
  const files = form.getAll(field).filter((entry) => typeof entry !== "string");
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}
