import dynamic from "next/dynamic";
import { type ReactNode, useMemo, useState } from "react";
import type { NodeNames } from "@/components/calls/transcript";
import { useAddress } from "@/components/data/use-address";
import { Button } from "@/components/ui/button";
import { Choices } from "@/components/ui/choices";
import { Section } from "@/components/ui/headings";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { RepairView, RoundView } from "@/lib/features/review/repair-view";
import { CELL_STATUSES, matrixRows, needsALook, ROW_FILTERS } from "./cells";
import { MatrixTable } from "./matrix-table";

const CellPanel = dynamic(async () => (await import("./cell-panel")).CellPanel, { ssr: false });

const FOLD_AFTER = 15;
const FILTERS = Object.keys(ROW_FILTERS) as (keyof typeof ROW_FILTERS)[];

export function ReplayMatrix({
  repair,
  round,
  names,
}: {
  repair: RepairView;
  round: RoundView;
  names: NodeNames;
}): ReactNode {
  const address = useAddress();
  const [unfolded, setUnfolded] = useState(false);
  const all = useMemo(() => matrixRows(round), [round]);
  const filter = FILTERS.find((name) => name === address.get("rows")) ?? "All";
  const rows = all.filter(ROW_FILTERS[filter]);
  const shown = unfolded ? rows : rows.filter((row, index) => index < FOLD_AFTER || needsALook(row));
  const choices = (
    <Choices
      label="Rows"
      options={FILTERS.map((name) => [
        name,
        `${name === "Errors" ? CELL_STATUSES.error.label : name} ${all.filter(ROW_FILTERS[name]).length}`,
      ])}
      value={filter}
      onChange={(name) => address.set({ rows: name })}
    />
  );
  return (
    <Section title="Replays" aside={choices}>
      <p className="text-[13px] text-muted">
        Turns that are just alike share one row. The live version is run only where a patch has to be measured against
        it; other replies are compared with the recorded call. A row can have more tries than a patch's summary counts,
        because replay goes on to look for rare mistakes.
      </p>
      {repair.callsLeftOut > 0 && (
        <Notice>
          Replay left out {counted(repair.callsLeftOut, "call")}: those beyond the limit for one repair, and any not
          checked yet.
        </Notice>
      )}
      <MatrixTable round={round} base={repair.base} rows={shown} onOpen={(place) => address.set(place, "push")} />
      {shown.length < rows.length && (
        <div className="text-center">
          <Button look="quiet" onClick={() => setUnfolded(true)}>
            Show {counted(rows.length - shown.length, "more turn")}
          </Button>
        </div>
      )}
      {address.get("case") && <CellPanel rows={rows} base={repair.base} names={names} />}
    </Section>
  );
}
