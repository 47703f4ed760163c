import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { fetchView, viewUrl } from "@/components/data/use-view";
import { LoadProblem } from "@/components/ui/notice";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { WorkflowGraph } from "./workflow-graph";

type Props = Omit<ComponentProps<typeof WorkflowGraph>, "workflow"> & { agentId: string; version: number };

/** Loads a version's workflow once, apart from the page, which stays small however many nodes it has. */
export function VersionGraph({ agentId, version, ...props }: Props): ReactNode {
  const url = viewUrl("graph", { agentId, version: String(version) });
  const { data, error, refetch } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchView<Workflow>(url, signal),
    staleTime: "static",
    placeholderData: keepPreviousData,
  });
  if (data) return <WorkflowGraph workflow={data} {...props} />;
  return (
    <div aria-busy={!error} className={clsx("panel p-4", props.className)}>
      <LoadProblem of={{ data, error: error?.message ?? null, staleSince: null, retry: refetch }} />
    </div>
  );
}
