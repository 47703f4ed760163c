import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { CALL_STATUSES } from "@/components/calls/call-status";
import { FindingList, numbered } from "@/components/calls/finding-list";
import { UncheckedLegend } from "@/components/calls/marked-reply";
import { AgentTurn, CallerBubble, type NodeNames } from "@/components/calls/transcript";
import { VerdictSummary } from "@/components/calls/verdict-summary";
import { Badge } from "@/components/ui/badge";
import { Spinner } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import { type FunctionCall, pathOf, toolCallsOf } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { SideView } from "@/lib/features/ask/ask-view";

function Judged({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <>
      {verdict.outcome === "pass" && !verdict.checked && <Badge {...CALL_STATUSES.nothing_to_check} />}
      <VerdictSummary verdict={verdict} />
      <UncheckedLegend verdicts={[verdict]} />
    </>
  );
}

function toolsLine(calls: FunctionCall[]): string {
  const lookups = calls.filter(({ name }) => name === LOOKUP_FUNCTION).length;
  const others = calls.length - lookups;
  return (
    (lookups === 0 ? "No lookup" : counted(lookups, "lookup")) + (others > 0 ? `, ${counted(others, "tool call")}` : "")
  );
}

function Working({ children }: { children: string }): ReactNode {
  return (
    <p className="flex items-center gap-2 text-[13px] text-muted">
      <Spinner /> {children}
    </p>
  );
}

type Props = { side: SideView; index: number; line: string | null; names: NodeNames; active: boolean };

function Unanswered({ side: { ended, problem }, active }: Props): ReactNode {
  if (ended) return <p className="text-[13px] text-muted">The agent had ended the call.</p>;
  if (active) return <Working>Answering…</Working>;
  return problem ? <Notice tone="warn">{problem}</Notice> : <p className="text-[13px] text-muted">Not answered.</p>;
}

/** One line and one version's answer to it, with the route, the lookups and the verdict. */
export function SideTurn(props: Props): ReactNode {
  const { side, index, line, names, active } = props;
  const [turn, verdict] = [side.turns[index], side.verdicts[index]];
  if (line === null)
    return (
      turn && (
        <>
          <AgentTurn turn={turn} names={names} verdict={verdict} />
          {verdict && <FindingList findings={numbered(verdict)} />}
        </>
      )
    );
  return (
    <>
      <CallerBubble text={line} />
      {turn ? (
        <>
          <AgentTurn turn={turn} names={names} verdict={verdict} />
          <p className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
            <span>
              Route:{" "}
              {pathOf(turn)
                .map((node) => names[node])
                .join(" → ")}
            </span>
            <span className="flex items-center gap-1">
              <Search /> {toolsLine(toolCallsOf(turn))}
            </span>
          </p>
          {verdict ? <Judged verdict={verdict} /> : active && <Working>Checking…</Working>}
        </>
      ) : (
        <Unanswered {...props} />
      )}
    </>
  );
}
