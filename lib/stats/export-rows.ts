import { Readable } from "node:stream";
import { z } from "zod";
import { authorize } from "@/lib/auth/authorize";
import type { Asking } from "@/lib/server/areas/area";
import { publicUrl } from "@/lib/server/public-url";
import { scopeOf } from "@/lib/store/statistics/scope";
import { agentsOf } from "@/lib/store/subjects";
import { csvOf } from "./csv";
import { listingOf } from "./listings";
import { ROWS_PARAMS } from "./rows-query";

/** The rows that an address lists, as a download that is written while it is read. Null if the address names none. */
export async function exportRows({ db, person }: Asking, address: unknown): Promise<Response | null> {
  const params = z.object(ROWS_PARAMS).safeParse(address).data;
  if (!params) return null;
  await authorize(db, person, { need: "view", lists: true }, params);
  const scope = await scopeOf(db, agentsOf(person), params);
  const text = Readable.from(csvOf(await listingOf(db, scope, params), publicUrl()), { objectMode: false });
  return new Response(Readable.toWeb(text) as ReadableStream, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${params.list}-${scope.period.from}-to-${scope.period.to}.csv"`,
    },
  });
}
