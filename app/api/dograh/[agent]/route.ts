import { runtime } from "@/lib/server/runtime";

/** Dograh's webhook. It has no session, and proves itself with the connection's own secret. */
export async function POST(request: Request, { params }: { params: Promise<{ agent: string }> }): Promise<Response> {
  const { db, acceptCue } = runtime();
  if (await acceptCue(db, (await params).agent, request.headers)) return new Response(null, { status: 202 });
  return new Response("The webhook's secret is missing or wrong.", { status: 401 });
}
