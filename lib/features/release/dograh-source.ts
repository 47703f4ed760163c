import { Refusal } from "@/lib/base/refusal";
import type { Dograh } from "@/lib/dograh/connect";
import { planUpload } from "@/lib/dograh/documents/plan-upload";
import { isReady } from "@/lib/dograh/documents/upload";
import type { ListedDocument } from "@/lib/dograh/library";
import { documentsOf, listDocuments } from "@/lib/dograh/library";
import { uploadsOf } from "@/lib/dograh/publish/unmet-needs";
import { isWorkflow, type Versions } from "@/lib/dograh/versions";
import type { Queries } from "@/lib/store/database";
import type { Order, Source } from "./order";
import { storedCopy } from "./stored-copy";
import { withTodaysIntegrations } from "./todays-integrations";
import type { PlannedUpload } from "./uploads";

/** A file that Dograh lacks goes by its name, as in replay, and joins `uploads`. */
export function dograhSource(
  db: Queries,
  dograh: Dograh,
  { agentId, upload = [] }: Order,
  { live, older }: Versions,
): Source & { uploads: PlannedUpload[] } {
  const uploads: PlannedUpload[] = [];

  /** By content: the name alone would also find an older file, or another agent's. */
  async function idOf(name: string, documents: ListedDocument[]): Promise<string> {
    const copy = await storedCopy(db, agentId, name);
    if (!copy) throw new Refusal(`${name} is no longer in this agent's knowledge. Nothing was changed.`);
    // A person may have put the whole file there. It never stands in for a text that they were shown.
    const byHand = upload.includes(copy.hash) ? [] : uploadsOf(name, documents);
    const there =
      documents.find((each) => isReady(each, copy.hash)) ?? byHand.find((each) => isReady(each, copy.fileHash));
    if (there) return there.document_uuid;
    const carried = documentsOf(live.workflow_json);
    const attached = documents.filter(({ document_uuid }) => carried.includes(document_uuid));
    if (!uploads.some(({ document }) => document === name)) uploads.push(planUpload(copy, attached));
    return name;
  }

  return {
    uploads,
    workflowOf({ number }) {
      const old = older.find(({ version_number }) => version_number === number);
      if (!old && number !== live.version_number) throw new Refusal(`Dograh no longer has v${number}.`);
      const definition = old ? withTodaysIntegrations(old.workflow_json, live.workflow_json) : live.workflow_json;
      if (!isWorkflow(definition)) throw new Refusal(`Dograh's v${number} is not a workflow that Regraft can read.`);
      return definition;
    },
    async documentIds(files) {
      const documents = files.length > 0 ? [...(await listDocuments(dograh)).values()] : [];
      const ids: string[] = [];
      for (const name of files) ids.push(await idOf(name, documents));
      return ids;
    },
  };
}
