import { type ReactNode, useState } from "react";
import { editVersionAction, withdrawVersionAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { KnowledgeChange } from "@/lib/features/agents/document-dates";
import type { DocumentRow, VersionRow } from "@/lib/features/agents/document-rows";
import { ReasonDialog } from "./reason-dialog";

function Span({ superseded, validFrom, isScheduled }: VersionRow): ReactNode {
  if (superseded) return "corrected, and used for no call";
  if (!validFrom) return "from the first call on";
  return (
    <>
      {isScheduled ? "begins" : "for calls since"} <Time iso={validFrom} />
    </>
  );
}

type Props = { agentId: string; document: DocumentRow; onChanged(change: KnowledgeChange): void };

export function DocumentVersions({ agentId, document: { name, history }, onChanged }: Props): ReactNode {
  const [editing, setEditing] = useState<VersionRow | null>(null);
  const withdraw = useAction(withdrawVersionAction, onChanged);
  const designs = useCan("design");
  const called = ({ version, number }: VersionRow): string =>
    version ? `version ${number} of ${name}` : `the removal of ${name}`;
  return (
    <>
      <ul aria-label={`Versions of ${name}`} className="max-h-32 overflow-y-auto text-xs text-muted">
        {history.map((row) => (
          <li key={row.id} className="flex flex-wrap items-center gap-x-3">
            <span>
              {row.version ? `Version ${row.number}` : "Removed"}: <Span {...row} />
            </span>
            {row.version && (
              <a
                href={`/agents/${agentId}/knowledge/${row.id}/download`}
                download
                aria-label={`Download ${called(row)}`}
                className="link py-1"
              >
                Download
              </a>
            )}
            {designs && (
              <button
                type="button"
                aria-label={`Edit the reason and date of ${called(row)}`}
                className="link py-1"
                onClick={() => setEditing(row)}
              >
                Edit the reason and date
              </button>
            )}
            {designs && row.isScheduled && (
              <button
                type="button"
                aria-label={`Withdraw ${called(row)}`}
                className="link py-1"
                onClick={() => withdraw.run({ agentId, documentId: row.id })}
              >
                Withdraw
              </button>
            )}
          </li>
        ))}
      </ul>
      <Problem error={withdraw.error} />
      {editing && (
        <ReasonDialog
          title={`Edit ${called(editing)}`}
          kind={editing.version ? (editing.isFirst ? "add" : "replace") : "remove"}
          saved={editing.isCorrection ? null : editing.validFrom}
          save={(since) => editVersionAction({ agentId, documentId: editing.id, since })}
          onClose={(change) => {
            setEditing(null);
            if (change) onChanged(change);
          }}
        />
      )}
    </>
  );
}
