import { z } from "zod";
import type { Dograh } from "./connect";
import type { Definition, Item } from "./versions";

export const PAGE_SIZE = 100;

const toolSchema = z.object({
  id: z.number().optional(),
  tool_uuid: z.string(),
  name: z.string(),
  description: z.string().nullish(),
  category: z.string(),
  status: z.string(),
  definition: z.object({ config: z.record(z.string(), z.unknown()).nullish() }),
});

export const documentSchema = z.object({
  document_uuid: z.string(),
  filename: z.string(),
  file_hash: z.string().nullish(),
  processing_status: z.string(),
  retrieval_mode: z.string().nullish(),
  custom_metadata: z.object({ s3_key: z.string().optional() }).nullish(),
});

const workflowSchema = z.object({
  id: z.int(),
  name: z.string(),
  status: z.string(),
  total_runs: z.number().nullish(),
});

export type ListedWorkflow = z.infer<typeof workflowSchema>;
export type ListedTool = z.infer<typeof toolSchema>;
export type ListedDocument = z.infer<typeof documentSchema>;

export function listWorkflows(dograh: Dograh): Promise<ListedWorkflow[]> {
  return dograh.get("/workflow/fetch", z.array(workflowSchema));
}

export function listTools(dograh: Dograh): Promise<ListedTool[]> {
  return dograh.get("/tools/", z.array(toolSchema));
}

/** By id. The reply's `total` counts one page only, so a short page is the end. */
export async function listDocuments(dograh: Dograh): Promise<Map<string, ListedDocument>> {
  const found = new Map<string, ListedDocument>();
  for (let offset = 0; ; offset += PAGE_SIZE) {
    const path = `/knowledge-base/documents?limit=${PAGE_SIZE}&offset=${offset}`;
    const { documents } = await dograh.get(path, z.object({ documents: z.array(documentSchema) }));
    for (const document of documents) found.set(document.document_uuid, document);
    if (documents.length < PAGE_SIZE) return found;
  }
}

export function idsOn({ data }: Item, field: "document_uuids" | "tool_uuids"): string[] {
  return z.array(z.string()).catch([]).parse(data[field]);
}

export function documentsOf(definition: Definition): string[] {
  return [...new Set(definition.nodes.flatMap((node) => idsOn(node, "document_uuids")))];
}

/** A name for one file in one folder, on any system, that is not hidden. */
export function fileNameOf({ filename }: ListedDocument): string {
  const last = filename.split(/[\\/]/).at(-1) ?? "";
  const name = [...last.replace(/[\p{C}<>:"|?*]/gu, "_")].slice(-60).join("");
  return name.replace(/^([. ]+|~\$|__MACOSX|(?=(con|prn|aux|nul|com\d|lpt\d)\.)|$)/i, "_");
}
