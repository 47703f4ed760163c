import { authorize } from "@/lib/features/shared/authorize";
import { number } from "@/lib/features/shared/view";
import { attachment, route } from "@/lib/server/request";

export function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; document: string }> },
): Promise<Response> {
  return route(async ({ db, person }) => {
    const { id: agentId, document } = await params;
    await authorize(db, person, { need: "view" }, { agentId });
    const row = await db.document.findFirst({ where: { agentId, id: number.catch(0).parse(document) } });
    return row?.bytes ? attachment(row.bytes, row.name, "application/octet-stream") : null;
  });
}
