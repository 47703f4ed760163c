import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import { CallReport } from "@/components/calls/call-report";
import { FindingList, numbered } from "@/components/calls/finding-list";
import { UncheckedLegend } from "@/components/calls/marked-reply";
import { AgentTurn, CallerBubble, type NodeNames } from "@/components/calls/transcript";
import { useAddress } from "@/components/data/use-address";
import { pathOf, speakingNodeOf, type Turn } from "@/lib/engine/calls/call";
import type { Evidence } from "@/lib/features/inbox/failure-view";

type Props = { evidence: Evidence; names: NodeNames };

/** The failed call beside the graph. A turn selects its node, and a selected node marks its turns. */
export function CallTurns({
  evidence: { turns, turn: failed, verdicts, speakingNode, reported },
  names,
}: Props): ReactNode {
  const address = useAddress();
  const [node, chosen] = [address.get("node"), address.get("turn")];
  const list = useRef<HTMLOListElement>(null);
  const nodeOf = (turn: Turn, index: number): string => (index === failed ? speakingNode : speakingNodeOf(turn));
  const spoken = [...turns.entries()].filter(([index, turn]) => nodeOf(turn, index) === node);
  const passed = [...turns.entries()].filter(([, turn]) => node !== null && pathOf(turn).includes(node));
  const marked = (spoken.length > 0 ? spoken : passed).map(([index]) => index);
  const target = chosen === null ? (marked[0] ?? failed) : Number(chosen) - 1;
  const firstUnchecked = verdicts.findIndex(({ unchecked }) => unchecked.length > 0);

  useEffect(() => {
    const item = list.current?.children[target];
    if (item instanceof HTMLElement) list.current?.scrollTo({ top: item.offsetTop - 8 });
  }, [target]);

  return (
    <ol
      ref={list}
      aria-label="Transcript"
      className="relative min-h-0 flex-1 space-y-1 overflow-y-auto p-2 text-[13px]"
    >
      {[...turns.entries()].map(([index, turn]) => (
        <li
          key={index}
          className={clsx(
            "relative space-y-2 rounded-lg border p-2 [&_details]:relative",
            marked.includes(index) ? "border-info/50 bg-info/5" : "border-transparent hover:bg-raised/60",
          )}
        >
          <button
            type="button"
            aria-pressed={marked.includes(index)}
            className="caption block max-w-full truncate py-1 after:absolute after:inset-0"
            onClick={() => address.set({ node: nodeOf(turn, index), turn: index + 1 })}
          >
            Turn {index + 1} · {names[nodeOf(turn, index)]}
          </button>
          <CallerBubble text={turn.caller} />
          <AgentTurn turn={turn} names={names} verdict={verdicts[index]} />
          {verdicts[index] && <FindingList findings={numbered(verdicts[index])} />}
          {index === firstUnchecked && <UncheckedLegend verdicts={verdicts} />}
        </li>
      ))}
      <li className="space-y-3 p-2 empty:hidden">
        <CallReport {...reported} />
      </li>
    </ol>
  );
}
