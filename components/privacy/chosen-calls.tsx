import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deleteCallsAction, exportCallsAction } from "@/app/actions/privacy";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { counted } from "@/lib/base/wording";
import type { FoundCalls } from "@/lib/features/calls/call-search-view";
import { WHAT_DELETING_DOES } from "./delete-call";

function download(json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "calls.json" }).click();
  URL.revokeObjectURL(href);
}

/** All are ticked at first. A name can be another person's too, so each can be read and unticked. */
export function ChosenCalls({ rows, searching }: { rows: FoundCalls["rows"]; searching: boolean }): ReactNode {
  const address = useAddress();
  const toast = useToast();
  const [unticked, setUnticked] = useState<number[]>([]);
  // What the person confirmed, which a later result must not add to.
  const [deleting, setDeleting] = useState<number[] | null>(null);
  const ids = rows.map(({ id }) => id).filter((id) => !unticked.includes(id));
  const exporting = useAction(exportCallsAction, download);
  const remove = useAction(deleteCallsAction, (allGone) => {
    toast(`The calls are deleted.${allGone ? "" : " Their replays go when the running job ends."}`);
    setDeleting(null);
  });
  const disabled = searching || ids.length === 0;
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button disabled={disabled} pending={exporting.pending} onClick={() => exporting.run(ids)}>
          <Download /> Export {counted(ids.length, "call")}
        </Button>
        <Button look="danger" disabled={disabled} onClick={() => setDeleting(ids)}>
          <Trash2 /> Delete {counted(ids.length, "call")}
        </Button>
      </div>
      <Problem error={exporting.error} />
      <Table label="Calls" columns={["Actions", ["Caller", "w-full"], ["Agent", "max-sm:hidden"], "When"]}>
        {rows.map(({ id, name, caller, match, opening, agent, startedAt }) => (
          <tr key={id}>
            <td className="pr-0!">
              <input
                type="checkbox"
                aria-label={`Include call ${name}`}
                className="accent-accent"
                checked={!unticked.includes(id)}
                onChange={({ target }) =>
                  setUnticked(target.checked ? unticked.filter((each) => each !== id) : [...unticked, id])
                }
              />
            </td>
            <td className="max-w-0">
              <button
                type="button"
                className="block w-full text-left"
                onClick={() => address.set({ call: id, turn: match && match.turn + 1 }, "push")}
              >
                <span className="block truncate">{caller || `Call ${name}`}</span>
                <span className="block truncate text-xs text-muted">{match?.text ?? opening}</span>
              </button>
            </td>
            <td className="text-muted max-sm:hidden">
              <span className="block max-w-40 truncate">{agent.name}</span>
            </td>
            <td className="text-muted">
              <Time iso={startedAt} />
            </td>
          </tr>
        ))}
      </Table>
      {deleting && (
        <Dialog title={`Delete ${counted(deleting.length, "call")}?`} onClose={() => setDeleting(null)}>
          <p>{WHAT_DELETING_DOES}</p>
          <Problem error={remove.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => setDeleting(null)}>Cancel</Button>
            <Button look="danger" pending={remove.pending} onClick={() => remove.run(deleting)}>
              Delete for good
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
