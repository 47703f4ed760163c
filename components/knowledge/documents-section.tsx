import { FileText, Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { useAddress } from "@/components/data/use-address";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { KnowledgeChange } from "@/lib/features/agents/document-dates";
import type { DocumentRow } from "@/lib/features/agents/document-rows";
import type { DocumentTask } from "./document-dialog";
import { DocumentVersions } from "./document-versions";

const DocumentDialog = dynamic(async () => (await import("./document-dialog")).DocumentDialog, { ssr: false });

function Row({
  document,
  onTask,
  onOpen,
  children,
}: {
  document: DocumentRow;
  onTask(task: DocumentTask): void;
  onOpen(name: string): void;
  children: ReactNode;
}): ReactNode {
  const { name, version, number, facts, warnings, history } = document;
  const waits = history.some((row) => row.isScheduled && row.version);
  const designs = useCan("design");
  return (
    <li className="space-y-1.5 py-2 pr-2 pl-4">
      <div className="flex min-h-8 flex-wrap items-center gap-x-2">
        <span className="min-w-0 font-medium">{name}</span>
        <Badge label={version ? `Version ${number}` : waits ? "Not in force yet" : "Removed"} />
        {version && (
          <span className="ml-auto flex items-center">
            <button type="button" className="link mr-2 py-1 text-[13px]" onClick={() => onOpen(name)}>
              {counted(facts, "fact")}
              <span className="sr-only"> of {name}</span>
            </button>
            {designs && (
              <>
                <Button look="quiet" aria-label={`Replace ${name}`} onClick={() => onTask({ kind: "replace", name })}>
                  Replace
                </Button>
                <Button look="quiet" aria-label={`Remove ${name}`} onClick={() => onTask({ kind: "remove", name })}>
                  Remove
                </Button>
              </>
            )}
          </span>
        )}
      </div>
      {children}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </li>
  );
}

function summaryOf({ changed, rechecks }: KnowledgeChange): string {
  if (changed === 0) return "Nothing changed: Regraft already has this content, with this reason.";
  return rechecks > 0
    ? `Saved. ${counted(rechecks, "call is", "calls are")} checked again.`
    : "Saved. No past call is affected.";
}

type Props = { agentId: string; documents: DocumentRow[]; checkAgain: ReactNode };

export function DocumentsSection({ agentId, documents, checkAgain }: Props): ReactNode {
  const [task, setTask] = useState<DocumentTask | null>(null);
  const [last, setLast] = useState<KnowledgeChange | null>(null);
  const add = useCan("design") && (
    <div className="flex flex-wrap gap-2">
      {checkAgain}
      <Button onClick={() => setTask({ kind: "add" })}>
        <Plus /> Add documents
      </Button>
    </div>
  );
  const address = useAddress();
  const open = (document: string): void => address.set({ document, table: null, search: null, page: null }, "push");
  function finish(change: KnowledgeChange | null, uploaded?: string): void {
    setTask(null);
    setLast(change);
    if (uploaded) open(uploaded);
  }
  return (
    <Section title="Documents" aside={add}>
      {last && (
        <Notice tone="good">
          <p role="status">{summaryOf(last)}</p>
        </Notice>
      )}
      {documents.length === 0 ? (
        <Empty icon={FileText} title="No documents">
          Answers are checked against the call's own tool results and the agent's rules.
        </Empty>
      ) : (
        <ul className="panel divide-y">
          {documents.map((document) => (
            <Row key={document.name} document={document} onTask={setTask} onOpen={open}>
              <DocumentVersions agentId={agentId} document={document} onChanged={setLast} />
            </Row>
          ))}
        </ul>
      )}
      {task && (
        <DocumentDialog agentId={agentId} task={task} names={documents.map(({ name }) => name)} onClose={finish} />
      )}
    </Section>
  );
}
