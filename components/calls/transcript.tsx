import type { ReactNode } from "react";
import { type Exchange, type FunctionCall, functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import { FindingBadge, numbered } from "./finding-list";
import { MarkedReply } from "./marked-reply";
import { ToolEvent } from "./tool-event";

export type NodeNames = Record<string, string>;

export function CallerBubble({ text }: { text: string | null }): ReactNode {
  if (text === null) return null;
  return (
    <p className="ml-auto w-fit max-w-[88%] rounded-xl rounded-br-sm bg-line px-3 py-2 whitespace-pre-wrap">
      <span className="sr-only">Caller: </span>
      {text}
    </p>
  );
}

function FunctionEvent({
  call,
  names,
  badges,
}: {
  call: FunctionCall;
  names: NodeNames;
  badges: ReactNode;
}): ReactNode {
  if (call.transition) {
    return (
      <div className="flex items-center gap-2 before:flex-1 before:border-t after:flex-1 after:border-t">
        <span className="truncate rounded-full bg-info/10 px-2.5 py-0.5 text-xs text-info">
          Moved to {names[call.transition.to] ?? call.transition.to}
        </span>
        {badges}
      </div>
    );
  }
  return <ToolEvent call={call} badges={badges} />;
}

function AgentBubble({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="w-fit max-w-[92%] rounded-xl rounded-bl-sm border bg-page px-3 py-2 whitespace-pre-wrap">
      <span className="sr-only">Agent: </span>
      {children}
    </p>
  );
}

export function HandedOver({ exchanges }: { exchanges: Exchange[] }): ReactNode {
  return (
    <section aria-label="After the hand-over" className="space-y-2 border-t pt-3">
      <h3 className="caption">Handed to another agent, whose answers are not checked here</h3>
      {[...exchanges.entries()].map(([position, { caller, reply }]) => (
        <div key={position} className="space-y-2">
          <CallerBubble text={caller} />
          {reply && <AgentBubble>{reply}</AgentBubble>}
        </div>
      ))}
    </section>
  );
}

type Props = { turn: Turn; names: NodeNames; verdict?: Verdict };

/** What the agent did in a turn: node changes and tool calls, then all that the caller heard. */
export function AgentTurn({ turn, names, verdict }: Props): ReactNode {
  const findings = verdict ? numbered(verdict) : [];
  return (
    <div className="space-y-2">
      {functionCallsOf(turn).map((call, position) => (
        <FunctionEvent
          key={call.id}
          call={call}
          names={names}
          badges={findings
            .filter(({ toolCall }) => toolCall === position)
            .map((finding) => <FindingBadge key={finding.position} finding={finding} />)}
        />
      ))}
      <AgentBubble>
        <MarkedReply reply={turn.reply} verdict={verdict} />
      </AgentBubble>
    </div>
  );
}

const reveal = (turn: HTMLElement | null): void => turn?.scrollIntoView({ block: "nearest" });

/** `after` adds something below each turn, and `verdicts` mark its words and tool calls. With `linked`, a turn can have an address. */
export function Transcript(props: {
  turns: Turn[];
  names: NodeNames;
  linked?: { turn: number; onLink(index: number): void };
  verdicts?: Verdict[];
  after?(index: number): ReactNode;
}): ReactNode {
  const { linked } = props;
  return [...props.turns.entries()].map(([position, turn]) => (
    <div
      key={position}
      ref={position === linked?.turn ? reveal : undefined}
      aria-current={position === linked?.turn}
      className="scroll-mt-20 scroll-mb-4 space-y-2 rounded-sm outline-offset-8 outline-info aria-[current=true]:outline"
    >
      {linked && (
        <button
          type="button"
          aria-label={`Link to turn ${position + 1}`}
          className="caption block py-1 hover:text-ink"
          onClick={() => linked.onLink(position)}
        >
          Turn {position + 1}
        </button>
      )}
      <CallerBubble text={turn.caller} />
      <AgentTurn turn={turn} names={props.names} verdict={props.verdicts?.[position]} />
      {props.after?.(position)}
    </div>
  ));
}
