import type { ReactNode } from "react";
import { CallReport } from "@/components/calls/call-report";
import { UncheckedLegend } from "@/components/calls/marked-reply";
import { type NodeNames, Transcript } from "@/components/calls/transcript";
import { VerdictSummary } from "@/components/calls/verdict-summary";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { Manner } from "@/lib/engine/converse/manners";
import type { ResultView } from "@/lib/features/tests/run-view";
import type { TrySummary } from "@/lib/store/queries/test-tries";
import { STANDINGS } from "./standings";

const MANNER_TITLES: Record<Manner, string> = {
  plain: "Plain",
  hurried: "Hurried",
  vague: "Vague",
  changes_mind: "Changes their mind",
  out_of_order: "Out of order",
  misheard: "Misheard",
};

const titleOf = ({ number, manner }: TrySummary): string =>
  `Try ${number}${manner ? ` · ${MANNER_TITLES[manner]}` : ""}`;

export function TryPicker({
  tries,
  open,
  onOpen,
}: {
  tries: TrySummary[];
  open: number;
  onOpen(number: number): void;
}): ReactNode {
  return (
    <fieldset aria-label="Tries" className="grid min-w-0 gap-2 sm:grid-cols-2">
      {tries.map((each) => (
        <button
          key={each.number}
          type="button"
          aria-pressed={each.number === open}
          className="flex items-center justify-between gap-2 rounded-lg border px-3 py-1.5 text-left text-[13px] hover:border-line-strong aria-pressed:border-info"
          onClick={() => onOpen(each.number)}
        >
          {titleOf(each)} <Badge {...STANDINGS[each.outcome]} />
        </button>
      ))}
    </fieldset>
  );
}

export function PlayedTry({ played, names }: { played: NonNullable<ResultView["open"]>; names: NodeNames }): ReactNode {
  const { reason, strayed, written, call, verdicts } = played;
  return (
    <section aria-label="Conversation" className="space-y-4 border-t pt-4">
      <div>
        <h3 className="font-semibold">{titleOf(played)}</h3>
        <p className="text-[13px] text-muted">{reason}</p>
      </div>
      {strayed > 0 && (
        <Notice>
          {counted(strayed, "conversation was", "conversations were")} dropped, because the simulated caller did not
          keep to its brief. That does not count against the agent.
        </Notice>
      )}
      {written > 0 && (
        <Notice tone="warn">
          A model made up {counted(written, "answer")} for the agent's tools, as nothing on record has one. Each is
          marked below.
        </Notice>
      )}
      <UncheckedLegend verdicts={verdicts} />
      <Transcript
        turns={call.turns}
        names={names}
        verdicts={verdicts}
        after={(turn) => verdicts[turn] && <VerdictSummary verdict={verdicts[turn]} />}
      />
      <CallReport extracted={call.extracted} />
    </section>
  );
}
