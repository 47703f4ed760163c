import { Play, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { deleteScenariosAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/wording";
import type { ScenarioRow, TestsView } from "@/lib/features/tests/tests-view";
import { RunDialog } from "./run-dialog";
import { passedText, STANDINGS, StandingFilter } from "./standings";

function LastRun({ agentId, row: { standing, last, problem } }: { agentId: string; row: ScenarioRow }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Badge {...STANDINGS[standing]} />
      {last && !problem && (
        <Link
          href={`/agents/${agentId}/tests/${last.runId}?result=${last.id}`}
          prefetch={false}
          className="link text-[13px] sm:whitespace-nowrap"
        >
          {passedText(last)} on {last.title}
        </Link>
      )}
    </div>
  );
}

function DeleteDialog(props: { agentId: string; names: string[]; onClose(): void; onDeleted(): void }): ReactNode {
  const { agentId, names, onClose, onDeleted } = props;
  const remove = useAction(deleteScenariosAction, onDeleted);
  return (
    <Dialog title={`Delete ${counted(names.length, "scenario")}?`} onClose={onClose}>
      <p>Patches are no longer tested on a deleted scenario. Past runs keep its tries.</p>
      <Problem error={remove.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="danger" pending={remove.pending} onClick={() => remove.run({ agentId, names })}>
          Delete for good
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function ScenarioTable({ view: { agentId, counts, scenarios, paging } }: { view: TestsView }): ReactNode {
  const address = useAddress();
  const designs = useCan("design");
  const [ticked, setTicked] = useState<Record<string, string>>({});
  const [dialog, setDialog] = useState<"run" | "delete" | null>(null);
  const close = (): void => setDialog(null);
  // A ticked scenario may have been renamed since.
  const names = Object.entries(ticked).map(([id, name]) => scenarios.find((row) => row.id === id)?.name ?? name);
  const tick = (rows: ScenarioRow[], on: boolean): void => {
    const others = Object.entries(ticked).filter(([id]) => !rows.some((row) => row.id === id));
    setTicked(Object.fromEntries([...others, ...(on ? rows.map(({ id, name }) => [id, name]) : [])]));
  };

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <StandingFilter counts={counts} />
        {designs && scenarios.some(({ id }) => !(id in ticked)) && (
          <Button look="quiet" onClick={() => tick(scenarios, true)}>
            Choose all shown
          </Button>
        )}
        {names.length > 0 && (
          <>
            <Button look="quiet" onClick={() => setTicked({})}>
              Choose none
            </Button>
            <Button onClick={() => setDialog("run")}>
              <Play /> Run {names.length} chosen
            </Button>
            <Button look="danger" onClick={() => setDialog("delete")}>
              <Trash2 /> Delete {names.length} chosen
            </Button>
          </>
        )}
      </div>
      <Table label="Scenarios" columns={[["Scenario", "w-3/5"], "Last live run"]}>
        {scenarios.map((row) => (
          <tr key={row.id}>
            <td className="max-w-0">
              <div className="flex items-center gap-3">
                {designs && (
                  <input
                    type="checkbox"
                    aria-label={`Choose ${row.name}`}
                    className="shrink-0 accent-accent"
                    checked={row.id in ticked}
                    onChange={({ target }) => tick([row], target.checked)}
                  />
                )}
                <button
                  type="button"
                  title={row.name}
                  className="group min-w-0 flex-1 text-left"
                  onClick={() => address.set({ scenario: row.id }, "push")}
                >
                  <span className="line-clamp-4 font-medium wrap-anywhere group-hover:underline">{row.name}</span>
                  <span className="block truncate text-xs text-muted">
                    {row.lines === null ? "Simulated caller" : counted(row.lines, "fixed line")}
                    {row.from && ` · from call ${row.from}`}
                  </span>
                  {row.problem && <span className="line-clamp-3 text-xs text-bad">{row.problem}</span>}
                </button>
              </div>
            </td>
            <td>
              <LastRun agentId={agentId} row={row} />
            </td>
          </tr>
        ))}
      </Table>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
      {dialog === "run" && <RunDialog agentId={agentId} names={names} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          agentId={agentId}
          names={names}
          onClose={close}
          onDeleted={() => {
            setTicked({});
            close();
          }}
        />
      )}
    </>
  );
}
