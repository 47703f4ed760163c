import { authorize } from "@/lib/features/shared/authorize";
import { number } from "@/lib/features/shared/view";
import { route } from "@/lib/server/request";

export function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  return route(async (context) => {
    const callId = number.catch(0).parse((await params).id);
    await authorize(context.db, context.person, { need: "view" }, { callId });
    return context.playRecording(context, callId, request.headers.get("range"));
  });
}
