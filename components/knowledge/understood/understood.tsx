import { type ReactNode, useState } from "react";
import { chooseAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { counted } from "@/lib/base/wording";
import type { Choice } from "@/lib/engine/knowledge/choices";
import type { Question } from "@/lib/engine/knowledge/table";
import type { UnderstoodView } from "@/lib/features/agents/understood-view";
import { describeChoice } from "@/lib/features/agents/wording";
import { CorrectDialog, type Correction } from "./correct-dialog";
import { UnderstoodTable } from "./understood-table";

function answersTo({ columns, rows }: Question, document: string, table: string): [string, Choice][] {
  const chosen = { document, table, forCallers: true };
  return [
    ...columns.map((column): [string, Choice] => [column, { kind: "column", column, ...chosen }]),
    ...rows.map((row): [string, Choice] => [row, { kind: "row", row, ...chosen }]),
  ];
}

function Choices({ choices, onUndo }: Pick<UnderstoodView, "choices"> & { onUndo?(choice: Choice): void }): ReactNode {
  if (choices.length === 0) return null;
  return (
    <>
      <h3 className="caption">Choices, which also hold for new versions of the file</h3>
      <ul aria-label="Choices" className="panel max-h-80 divide-y overflow-y-auto text-[13px]">
        {choices
          .toSorted((a, b) => Number(b.lapsed) - Number(a.lapsed))
          .map(({ choice, lapsed }) => (
            <li key={JSON.stringify(choice)} className="flex min-h-10 items-center gap-2 py-1 pr-2 pl-4">
              <span className="min-w-0 flex-1 wrap-anywhere first-letter:uppercase">{describeChoice(choice)}</span>
              {lapsed && <Badge label="No longer fits the file" tone="warn" />}
              {onUndo && (
                <Button look="quiet" aria-label={`Undo: ${describeChoice(choice)}`} onClick={() => onUndo(choice)}>
                  Undo
                </Button>
              )}
            </li>
          ))}
      </ul>
    </>
  );
}

/** A document's tables beside their facts, for a person to confirm or put right. */
export function Understood({ agentId, document }: { agentId: string; document: string }): ReactNode {
  const address = useAddress();
  const loaded = useView("understood", { agentId, document, ...address.pick("table", "search", "page") });
  const [correcting, setCorrecting] = useState<Correction | null>(null);
  const choose = useAction(chooseAction);
  const designs = useCan("design");
  if (!loaded.data)
    return loaded.error ? <LoadProblem of={loaded} /> : <p className="text-muted">Reading {document}…</p>;
  const { tables, shown, table, paging, choices } = loaded.data;
  const onChoose = (choice: Choice): void => choose.run({ agentId, choice });
  return (
    <>
      <LoadProblem of={loaded} />
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-[13px]">
        {tables.length > 1 && (
          <select
            aria-label="Table"
            className="field h-8 w-auto max-w-full py-0"
            value={shown}
            onChange={({ target }) => address.set({ table: target.value, page: null })}
          >
            {[...tables.entries()].map(([at, { heading, rowCount, questions }]) => (
              <option key={at} value={at}>
                {heading || `Table ${at + 1}`} ({counted(rowCount, "row")}
                {questions > 0 && `, ${counted(questions, "question")}`})
              </option>
            ))}
          </select>
        )}
        <p className="text-muted">
          {!table && "No amount, time or other value was found. A judge model still reads the text."}
          {table && designs && "Untick what callers are not to be told, and click a cell to correct it."}
        </p>
      </div>
      {table?.questions.map((question) => (
        <Notice
          key={question.text}
          tone="warn"
          action={
            designs && (
              <div className="flex min-w-0 flex-wrap gap-2">
                {answersTo(question, document, table.heading).map(([name, choice]) => (
                  <Button key={name} className="max-w-full" disabled={choose.pending} onClick={() => onChoose(choice)}>
                    <span className="truncate">{name}</span>
                  </Button>
                ))}
              </div>
            )
          }
        >
          {question.text} Until someone says, none of them passes or fails an answer.
        </Notice>
      ))}
      <Problem error={choose.error} />
      {table && (
        <UnderstoodTable
          document={document}
          table={table}
          designs={designs}
          onChoose={onChoose}
          onCorrect={setCorrecting}
        />
      )}
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
      <Choices
        choices={choices}
        onUndo={designs ? (choice) => choose.run({ agentId, choice, undo: true }) : undefined}
      />
      {correcting && <CorrectDialog agentId={agentId} cell={correcting} onClose={() => setCorrecting(null)} />}
    </>
  );
}
