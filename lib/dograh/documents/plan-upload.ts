import { Refusal } from "@/lib/base/refusal";
import type { ListedDocument } from "@/lib/dograh/library";
import type { CallersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Upload } from "./upload";

const MOST_MEGABYTES = 5;

/** Refuses a copy that must not, or cannot, go to Dograh. It is read in the same way as an `attached` one of its name. */
export function planUpload(copy: CallersCopy, attached: ListedDocument[]): CallersCopy & Upload {
  const { document, text, questions } = copy;
  if (questions.length > 0) {
    throw new Refusal(
      `${document} is not uploaded while it leaves open what callers may be told. Settle this first: ${questions.join(" ")}`,
    );
  }
  if (!text.trim()) throw new Refusal(`Nothing in ${document} is for callers.`);
  if (Buffer.byteLength(text) > MOST_MEGABYTES * 2 ** 20)
    throw new Refusal(`${document} holds more text than the ${MOST_MEGABYTES} MB that Dograh takes. Split it up.`);
  const earlier = attached.find(({ filename }) => isNamedAfter(filename, document));
  return { ...copy, mode: earlier?.retrieval_mode ?? "chunked" };
}

/** Every node that carries one of the `stale` documents carries the `fresh` one instead. */
export function withReplacedDocument(workflow: Workflow, stale: string[], fresh: string): Workflow {
  const nodes = workflow.nodes.map((node) => {
    const ids = node.data.document_uuids ?? [];
    if (!ids.some((id) => stale.includes(id))) return node;
    const document_uuids = [...new Set(ids.map((id) => (stale.includes(id) ? fresh : id)))];
    return { ...node, data: { ...node.data, document_uuids } };
  });
  return { ...workflow, nodes };
}
