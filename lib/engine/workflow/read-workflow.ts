import { basename } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { LIMITS } from "@/lib/base/limits";
import { isRecord, parseJson } from "@/lib/base/parse-json";
import { refuseIfLarger, type SourceFile, textOf } from "@/lib/base/source-file";
import type { Workflow } from "./schema";
import { workflowProblems } from "./validate";

const PROBLEMS_SHOWN = 5;

/** Reads the editor's export, a bare definition, or the API's workflow or version. */
export function readWorkflow(file: SourceFile): { name: string; workflow: Workflow } {
  refuseIfLarger(file.name, file.bytes.length, LIMITS.workflowBytes);
  const text = textOf(file);
  if (holdsCalls(jsonOrUndefined(text) ?? jsonOrUndefined(text.trimStart().split("\n", 1).join()))) {
    throw new InputError(file.name, null, "it holds calls, not a workflow. Give the export from Dograh's editor.");
  }
  const outer = parseJson(text, file.name);
  const definition = isRecord(outer) ? (outer.workflow_definition ?? outer.workflow_json ?? outer) : outer;
  if (!isRecord(outer) || !isRecord(definition) || !Array.isArray(definition.nodes)) {
    throw new InputError(file.name, null, 'it is not a Dograh workflow: it has no "nodes" list.');
  }
  for (const list of ["nodes", "edges"] as const) {
    const items = definition[list];
    if (Array.isArray(items) && items.length > LIMITS[list]) {
      throw new InputError(file.name, null, `it has ${items.length} ${list}, above the limit of ${LIMITS[list]}.`);
    }
  }

  const [first, ...others] = workflowProblems(definition);
  if (first) {
    const also = others.slice(0, PROBLEMS_SHOWN - 1).map(({ place, problem }) => ` Also, ${place}: ${problem}.`);
    const more = others.length > also.length ? ` And ${others.length - also.length} more.` : "";
    throw new InputError(file.name, first.place, `${first.problem}.${also.join("")}${more}`);
  }
  const name = typeof outer.name === "string" && outer.name.trim() ? outer.name : basename(file.name, ".json");
  // The original object, not Zod's copy, so that key order survives too.
  return { name, workflow: definition as Workflow };
}

function holdsCalls(value: unknown): boolean {
  const first = Array.isArray(value) ? value[0] : value;
  return isRecord(first) && !("nodes" in first) && ["turns", "logs", "runs", "calls"].some((key) => key in first);
}
