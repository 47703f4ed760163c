import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { type Loaded, useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { counted, formatNumber } from "@/lib/base/wording";
import type { AnswerRow } from "@/lib/features/inbox/wrong-answers-view";
import type { ViewData } from "@/lib/server/features";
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
          "grid w-full gap-x-4 px-4 py-2 text-left -outline-offset-2 @3xl:grid-cols-[2fr_3fr]",
          isShown ? "bg-raised" : "hover:bg-raised/60",
        )}
        onClick={onShow}
      >
        <span className="truncate text-muted">{caller ?? "(the opening)"}</span>
        <span className="min-w-0">
          {[...faults.entries()].map(([position, { said, truth, source }]) => (
            <span key={position} className="grid grid-cols-2 gap-x-4 *:truncate @lg:grid-cols-3">
              <span className="text-bad" title={said}>
                Said: {said}
              </span>
              <span className="text-good" title={truth ?? undefined}>
                {truth && `Truth: ${truth}`}
              </span>
              <span className="text-muted @max-lg:col-span-2" title={source ?? undefined}>
                {source ?? "No source backs it"}
              </span>
            </span>
          ))}
        </span>
      </button>
    </li>
  );
}

/** The id of the panel that shows the chosen answer. */
export const VERDICT = "verdict";

type Props = { failureId: string; shown: string };

function useAnswers({
  failureId,
  shown,
}: Props): [Loaded<ViewData<"wrongAnswers"> | undefined>, (answer: string | null) => void] {
  const address = useAddress();
  return [
    useView("wrongAnswers", { failureId, answer: shown, page: address.get("page") }),
    (answer) => address.set({ answer, page: null, node: null, turn: null }),
  ];
}

export function AnswerSteps(props: Props): ReactNode {
  const [{ data }, show] = useAnswers(props);
  if (!data || data.paging.total < 2) return null;
  const step = (keys: string, does: string, answer: string | null, icon: ReactNode): ReactNode => (
    <KeyButton
      keys={keys}
      does={does}
      aria-label={does}
      look="quiet"
      className="px-1.5!"
      disabled={!answer}
      onClick={() => show(answer)}
    >
      {icon}
    </KeyButton>
  );
  return (
    <div className="flex items-center first:-ml-2">
      {step("q", "Previous wrong answer", data.previous, <ChevronLeft />)}
      <span role="status">
        {formatNumber(data.place)} of {formatNumber(data.paging.total)}
      </span>
      {step("w", "Next wrong answer", data.next, <ChevronRight />)}
    </div>
  );
}

/** Every wrong answer of a failure. The one that is chosen is shown in the verdict and on the graph. */
export function WrongAnswers(props: Props): ReactNode {
  const address = useAddress();
  const [view, show] = useAnswers(props);
  if (!view.data || view.data.paging.total < 2) return <LoadProblem of={view} />;
  const { rows, paging } = view.data;
  function open(answer: string): void {
    show(answer);
    document.getElementById(VERDICT)?.scrollIntoView({ block: "nearest" });
  }
  return (
    <Section title={counted(paging.total, "wrong answer")}>
      <ul className="panel @container relative max-h-60 divide-y overflow-y-auto text-[13px]">
        {rows.map((row) => (
          <Answer key={row.key} row={row} isShown={row.key === props.shown} onShow={() => open(row.key)} />
        ))}
      </ul>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
    </Section>
  );
}
