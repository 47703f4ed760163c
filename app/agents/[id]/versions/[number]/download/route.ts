import { z } from "zod";
import { exportWorkflow } from "@/lib/engine/workflow/export-workflow";
import { authorize } from "@/lib/features/shared/authorize";
import { attachment, route } from "@/lib/server/request";
import { findVersion } from "@/lib/store/queries/versions";

const versionNumber = z.coerce.number().pipe(z.int32()).catch(0);

export function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; number: string }> },
): Promise<Response> {
  return route(async ({ db, person }) => {
    const { id, number } = await params;
    await authorize(db, person, { need: "view" }, { agentId: id });
    const version = await findVersion(db, { agentId: id, number: versionNumber.parse(number) });
    if (!version) return null;
    const words = version.agentName
      .toLowerCase()
      .match(/[\p{L}\p{N}]{1,30}/gu)
      ?.slice(0, 8) ?? ["agent"];
    const { json } = exportWorkflow(version.agentName, version.workflow);
    return attachment(json, `${words.join("-")}-v${version.number}.json`, "application/json");
  });
}
