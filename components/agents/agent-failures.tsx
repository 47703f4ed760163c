import { CircleCheck, CircleHelp } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { FailureList } from "@/components/inbox/failure-list";
import { TogetherButtons } from "@/components/together/together-buttons";
import { UndoneNotices } from "@/components/together/undone-notices";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { counted, formatNumber } from "@/lib/base/wording";
import type { CallCounts } from "@/lib/features/calls/agent-activity";
import type { ViewData } from "@/lib/server/features";

function tally(correct: number, partly: number, of: string): string {
  const rest = partly > 0 ? `, and ${formatNumber(partly)} partly checked` : "";
  return `${formatNumber(correct)} of ${of} checked and correct${rest}. `;
}

function NoFailures({ calls }: { calls: CallCounts }): ReactNode {
  const { correct, partly_checked: partly, wrong, simulated, real } = calls;
  if (wrong > 0)
    return (
      <Empty icon={CircleCheck} title="No failure is open">
        Each wrong answer so far was resolved or dismissed.
      </Empty>
    );
  return (
    <Empty
      icon={correct + partly > 0 ? CircleCheck : CircleHelp}
      title={correct + partly > 0 ? "No wrong answer found" : "No answer has been checked"}
    >
      {real.total > 0 && tally(real.correct, real.partly_checked, counted(real.total, "call"))}
      {simulated > 0 &&
        tally(correct - real.correct, partly - real.partly_checked, counted(simulated, "simulated call"))}
    </Empty>
  );
}

const SHOWN = 5;

type Props = { agentId: string; calls: CallCounts; initial: ViewData<"inbox">; actions: ReactNode };

export function AgentFailures({ agentId, calls, initial, actions }: Props): ReactNode {
  const view = useView("inbox", { agentId }, { initial });
  const inbox = (text: string, query = ""): ReactNode => (
    <Link href={`/inbox?agentId=${agentId}${query}`} className="link">
      {text}
    </Link>
  );
  const more = view.data.paging.total - SHOWN;
  return (
    <div className="space-y-2">
      <Section
        title="Open failures"
        aside={
          <div className="flex flex-wrap gap-2">
            <TogetherButtons rows={view.data.rows} />
            {actions}
          </div>
        }
      >
        {view.data.rows.some(({ undoneIn }) => undoneIn !== null) && <UndoneNotices agentId={agentId} />}
        <LoadingPanel of={view}>
          {({ rows }) => (rows.length > 0 ? <FailureList rows={rows.slice(0, SHOWN)} /> : <NoFailures calls={calls} />)}
        </LoadingPanel>
      </Section>
      {calls.wrong > 0 && (
        <p className="flex justify-end gap-4 text-[13px] text-muted">
          {more > 0 && inbox(`${formatNumber(more)} more open`)}
          {inbox("Include resolved ones", "&show=all")}
        </p>
      )}
    </div>
  );
}
