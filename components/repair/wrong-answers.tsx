import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { counted, formatNumber } from "@/lib/base/wording";
import type { AnswerRow } from "@/lib/features/inbox/wrong-answers-view";
import { KeyButton } from "./key-button";

/** Scrolls the list alone, so that the verdict above stays where it is. */
function reveal(row: HTMLElement | null): void {
  const list = row?.closest("ul");
  if (row && list) list.scrollTop = row.offsetTop - (list.clientHeight - row.clientHeight) / 2;
}

function Answer({
  row: { caller, faults },
  isShown,
  onShow,
}: {
  row: AnswerRow;
  isShown: boolean;
  onShow(): void;
}): ReactNode {
  return (
    <li ref={isShown ? reveal : undefined}>
      <button
        type="button"
        aria-current={isShown}
        className={clsx(
          "grid w-full gap-x-4 px-4 py-2 text-left -outline-offset-2 md:grid-cols-[2fr_3fr]",
          isShown ? "bg-raised" : "hover:bg-raised/60",
        )}
        onClick={onShow}
      >
        <span className="truncate text-muted">{caller ?? "(the opening)"}</span>
        <span className="min-w-0">
          {[...faults.entries()].map(([position, { said, truth, source }]) => (
            <span key={position} className="grid grid-cols-2 gap-x-4 *:truncate md:grid-cols-3">
              <span className="text-bad" title={said}>
                Said: {said}
              </span>
              <span className="text-good" title={truth ?? undefined}>
                {truth && `Truth: ${truth}`}
              </span>
              <span className="text-muted max-md:col-span-2" title={source ?? undefined}>
                {source ?? "No source backs it"}
              </span>
            </span>
          ))}
        </span>
      </button>
    </li>
  );
}

/** Every wrong answer of a failure. The one that is chosen is shown in the panels above. */
export function WrongAnswers({ failureId, shown }: { failureId: string; shown: string }): ReactNode {
  const address = useAddress();
  const view = useView("wrongAnswers", { failureId, answer: shown, page: address.get("page") });
  const show = (answer: string | null): void => address.set({ answer, page: null, node: null, turn: null });
  if (!view.data || view.data.paging.total < 2) return <LoadProblem of={view} />;
  const { rows, paging, place, previous, next } = view.data;
  const steps = (
    <div className="flex items-center gap-2 text-[13px] text-muted">
      <span role="status">
        {formatNumber(place)} of {formatNumber(paging.total)}
      </span>
      <KeyButton
        keys="q"
        does="Previous wrong answer"
        aria-label="Previous wrong answer"
        disabled={!previous}
        onClick={() => show(previous)}
      >
        <ChevronLeft />
      </KeyButton>
      <KeyButton
        keys="w"
        does="Next wrong answer"
        aria-label="Next wrong answer"
        disabled={!next}
        onClick={() => show(next)}
      >
        <ChevronRight />
      </KeyButton>
    </div>
  );
  return (
    <Section title={counted(paging.total, "wrong answer")} aside={steps}>
      <ul className="panel relative max-h-48 divide-y overflow-y-auto text-[13px]">
        {rows.map((row) => (
          <Answer key={row.key} row={row} isShown={row.key === shown} onShow={() => show(row.key)} />
        ))}
      </ul>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </Section>
  );
}
