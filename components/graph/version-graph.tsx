import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { LoadProblem } from "@/components/ui/notice";
import { useWorkflow } from "./use-workflow";
import { WorkflowGraph } from "./workflow-graph";

type Props = Omit<ComponentProps<typeof WorkflowGraph>, "workflow"> & { agentId: string; version: number };

export function VersionGraph({ agentId, version, ...props }: Props): ReactNode {
  const loaded = useWorkflow(agentId, version);
  if (loaded.data) return <WorkflowGraph workflow={loaded.data} {...props} />;
  return (
    <div aria-busy={!loaded.error} className={clsx("panel p-4", props.className)}>
      <LoadProblem of={loaded} />
    </div>
  );
}
