import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { fetchView, type Loaded, viewUrl } from "@/components/data/use-view";
import type { Workflow } from "@/lib/engine/workflow/schema";

/** Loads a version's workflow once, apart from the page, which stays small however many nodes it has. */
export function useWorkflow(agentId: string, version: number): Loaded<Workflow | undefined> {
  const url = viewUrl("graph", { agentId, version: String(version) });
  const { data, error, refetch } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchView<Workflow>(url, signal),
    staleTime: "static",
    placeholderData: keepPreviousData,
  });
  return { data, error: error?.message ?? null, staleSince: null, retry: refetch };
}
