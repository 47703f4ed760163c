import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { fetchView, viewUrl } from "@/components/data/use-view";
import { Button, Spinner } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { LoadProblem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { FoundCalls as Found } from "@/lib/features/calls/call-search-view";

const AT_A_TIME = 25;

type Props = {
  view: "callSearch" | "callerSearch";
  asked: Record<string, string | null>;
  atATime?: number;
  children(rows: Found["rows"], searching: boolean): ReactNode;
};

/** Goes back through the calls a stretch at a time, until it has enough to show or none is left. */
export function FoundCalls({ view, asked, atATime = AT_A_TIME, children }: Props): ReactNode {
  const [wanted, setWanted] = useState(atATime);
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: [viewUrl(view, asked)],
    initialPageParam: {},
    queryFn: ({ pageParam, signal }) => fetchView<Found>(viewUrl(view, { ...asked, ...pageParam }), signal),
    getNextPageParam: ({ next }) => next && { before: next.before, beforeId: String(next.beforeId) },
    refetchOnWindowFocus: false,
  });
  const rows = data?.pages.flatMap((page) => page.rows) ?? [];
  const searching = !error && (!data || (hasNextPage && rows.length < wanted));
  useEffect(() => {
    if (data && searching && !isFetching) fetchNextPage();
  }, [data, searching, isFetching, fetchNextPage]);
  return (
    <>
      <LoadProblem of={{ data, error: error?.message ?? null, staleSince: null, retry: refetch }} />
      {rows.length > 0 && children(rows, searching)}
      {rows.length === 0 && !searching && !error && (
        <Empty icon={SearchX} title="No call matches this search">
          A call must hold every word. Put a phrase in quotation marks.
        </Empty>
      )}
      <div className="flex min-h-8 items-center justify-end gap-4 text-[13px] text-muted">
        <p role="status" className="flex items-center gap-2">
          {searching && <Spinner />}
          {searching
            ? "Searching…"
            : rows.length > 0 && `${hasNextPage ? "The newest" : "Found"} ${counted(rows.length, "call")}`}
        </p>
        {hasNextPage && !searching && !error && (
          <Button onClick={() => setWanted(rows.length + atATime)}>Show older calls</Button>
        )}
      </div>
    </>
  );
}
