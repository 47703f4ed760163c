import pLimit from "p-limit";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { documentsOf, type ListedWorkflow, listWorkflows } from "@/lib/dograh/library";
import { readVersions } from "@/lib/dograh/versions";

const AT_ONCE = 8;
/** The draft, if there is one, and the live version. */
const NEWEST_VERSIONS = 2;

/** The other active agents whose live version carries one of these documents. Dograh keeps no such list. */
export async function otherAgentsUsing(
  dograh: Dograh,
  agent: number,
  documentIds: string[],
): Promise<ListedWorkflow[]> {
  async function uses({ id }: ListedWorkflow): Promise<boolean> {
    try {
      const { live } = await readVersions(dograh, id, NEWEST_VERSIONS);
      return documentsOf(live.workflow_json).some((each) => documentIds.includes(each));
    } catch (error) {
      if (asDograhError(error).fault === "not_found") return false;
      throw error;
    }
  }
  const others = (await listWorkflows(dograh)).filter(({ id, status }) => id !== agent && status === "active");
  const found = await pLimit(AT_ONCE).map(others, uses);
  return others.filter((_, at) => found[at]).sort((a, b) => a.name.localeCompare(b.name));
}
