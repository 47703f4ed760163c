import { CircleCheck, CircleHelp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useView } from "@/components/data/use-view";
import { FailureList } from "@/components/inbox/failure-list";
import { Empty } from "@/components/ui/empty";
import { count, formatNumber } from "@/components/ui/format";
import { Section } from "@/components/ui/headings";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Pager } from "@/components/ui/pager";
import { Skeleton } from "@/components/ui/skeleton";
import type { CallCounts } from "@/lib/store/views/agents-view";

function NoFailures({ calls: { correct, wrong, simulated, real } }: { calls: CallCounts }): ReactNode {
  // The counts can arrive a moment before the list does.
  if (wrong > 0) return <Skeleton />;
  return (
    <Empty
      icon={correct > 0 ? CircleCheck : CircleHelp}
      title={correct > 0 ? "No wrong answer found" : "No answer has been checked"}
    >
      {real.total > 0 && `${formatNumber(real.correct)} of ${count(real.total, "call")} checked and correct. `}
      {simulated > 0 &&
        `${formatNumber(correct - real.correct)} of ${count(simulated, "simulated call")} checked and correct.`}
    </Empty>
  );
}

export function AgentFailures({ agentId, calls }: { agentId: string; calls: CallCounts }): ReactNode {
  const [page, setPage] = useState(1);
  const view = useView("inbox", { agentId, show: "all", page: String(page) });
  return (
    <Section title="Failures">
      <LoadingPanel of={view}>
        {({ rows, paging }) => (
          <>
            {rows.length > 0 ? <FailureList rows={rows} /> : <NoFailures calls={calls} />}
            <Pager paging={paging} onPage={setPage} />
          </>
        )}
      </LoadingPanel>
    </Section>
  );
}
