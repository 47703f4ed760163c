import { List, Maximize2 } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/data/use-address";
import { Dialog } from "@/components/ui/dialog";
import { LoadProblem } from "@/components/ui/notice";
import { CallPath } from "./call-path";
import { Legend } from "./legend";
import type { Overlay } from "./marks";
import { useWorkflow } from "./use-workflow";

const WorkflowGraph = dynamic(async () => (await import("./workflow-graph")).WorkflowGraph, { ssr: false });
const NodeList = dynamic(async () => (await import("./node-list")).NodeList, { ssr: false });

const CONTROL = "flex items-center gap-1.5 py-1 hover:text-ink";

type Props = Pick<Overlay, "evidence" | "patch" | "selected"> & {
  agentId: string;
  version: number;
  onSelect(node: string): void;
};

/** Opens on the call's path alone: in the designer's own arrangement, a whole path is too small to read. */
export function CallGraph({ agentId, version, onSelect, ...overlay }: Props): ReactNode {
  const address = useAddress();
  const loaded = useWorkflow(agentId, version);
  const [listing, setListing] = useState(false);
  const { data: workflow } = loaded;
  const { evidence, selected } = overlay;
  if (!workflow)
    return (
      <div aria-busy={!loaded.error} className="panel min-h-56 p-4">
        <LoadProblem of={loaded} />
      </div>
    );
  if (!evidence) return <WorkflowGraph workflow={workflow} {...overlay} className="h-[26rem]" />;
  return (
    <section aria-label="Workflow graph" className="panel flex min-w-0 flex-col">
      <header className="flex flex-wrap items-center gap-x-4 border-b px-4 py-1.5 text-xs text-muted">
        <h2 className="mr-auto text-sm font-semibold text-ink">
          The call's path{evidence.routeGuessed && <span className="font-normal text-muted"> (guessed)</span>}
        </h2>
        <button type="button" className={CONTROL} onClick={() => setListing(true)}>
          <List /> {selected ? "Read its prompt" : "Prompts"}
        </button>
        <button type="button" className={CONTROL} onClick={() => address.set({ graph: "whole" }, "push")}>
          <Maximize2 /> Whole workflow
        </button>
      </header>
      <CallPath workflow={workflow} overlay={overlay} onSelect={onSelect} />
      <footer className="px-4 pb-2 text-xs text-muted empty:hidden">
        <Legend overlay={overlay} edgesOnly />
      </footer>
      {listing && (
        <NodeList workflow={workflow} heat={undefined} open={selected ?? ""} onClose={() => setListing(false)} />
      )}
      {address.get("graph") && (
        <Dialog title={`The whole workflow, v${version}`} shape="wide" onClose={() => address.set({ graph: null })}>
          <WorkflowGraph workflow={workflow} {...overlay} className="h-[calc(100dvh-9rem)]" />
        </Dialog>
      )}
    </section>
  );
}
