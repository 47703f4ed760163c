import { createHash } from "node:crypto";
import { Refusal } from "@/lib/base/refusal";
import type { Dograh } from "@/lib/dograh/connect";
import { type ListedDocument, listDocuments } from "@/lib/dograh/library";
import { uploadsOf } from "@/lib/dograh/publish/unmet-needs";
import { isWorkflow, type Versions } from "@/lib/dograh/versions";
import type { Queries } from "@/lib/store/database";
import { documentHistory, filesOf, inForce } from "@/lib/store/queries/documents";
import type { Source } from "./order";
import { withTodaysIntegrations } from "./todays-integrations";

/** The name alone would also find an older file, or another agent's. */
async function uploadedId(db: Queries, agentId: string, name: string, documents: ListedDocument[]): Promise<string> {
  const named = uploadsOf(name, documents);
  if (named.length === 0) {
    throw new Refusal(`Upload ${name} to Dograh's Knowledge Base first, under that name. Nothing was changed.`);
  }
  const [replayed] = await filesOf(
    db,
    inForce(await documentHistory(db, agentId)).filter((row) => row.name === name),
  );
  const hash = replayed?.bytes && createHash("sha256").update(replayed.bytes).digest("hex");
  const ready = named.filter(({ processing_status }) => processing_status === "completed");
  const same = ready.find(({ file_hash }) => file_hash === hash);
  if (same) return same.document_uuid;
  throw new Refusal(
    ready.length < named.length
      ? `Dograh has not processed ${name}. Nothing was changed; try again once it has.`
      : `The ${name} in Dograh is not the file that this patch was replayed on. Upload the one in this agent's knowledge.`,
  );
}

export function dograhSource(db: Queries, dograh: Dograh, agentId: string, { live, older }: Versions): Source {
  return {
    workflowOf({ number }) {
      const old = older.find(({ version_number }) => version_number === number);
      if (!old && number !== live.version_number) throw new Refusal(`Dograh no longer has v${number}.`);
      const definition = old ? withTodaysIntegrations(old.workflow_json, live.workflow_json) : live.workflow_json;
      if (!isWorkflow(definition)) throw new Refusal(`Dograh's v${number} is not a workflow that Regraft can read.`);
      return definition;
    },
    async documentIds(files) {
      const documents = files.length > 0 ? [...(await listDocuments(dograh)).values()] : [];
      return Promise.all(files.map((name) => uploadedId(db, agentId, name, documents)));
    },
  };
}
