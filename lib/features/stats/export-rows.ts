import { Readable } from "node:stream";
import { z } from "zod";
import { publicUrl } from "@/lib/base/public-url";
import { authorize } from "@/lib/features/shared/authorize";
import type { Asking } from "@/lib/features/shared/view";
import { agentsOf } from "@/lib/store/queries/subjects";
import { csvOf } from "./csv";
import { listingOf } from "./listings";
import { ROWS_PARAMS } from "./rows-query";
import { scopeOf } from "./scope";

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
