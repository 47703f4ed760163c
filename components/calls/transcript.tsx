import type { ReactNode } from "react";
import { type FunctionCall, functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Span } from "@/lib/engine/check/verdict";
import { ToolEvent } from "./tool-event";

export type NodeNames = Record<string, string>;

export function MarkedReply({ reply, span }: { reply: string; span?: Span | null }): ReactNode {
  if (reply === "") return <span className="text-muted italic">Said nothing.</span>;
  if (!span) return reply;
  return (
    <>
      {reply.slice(0, span.start)}
      <mark className="rounded-sm bg-bad/20 px-0.5 font-semibold text-bad">{reply.slice(span.start, span.end)}</mark>
      {reply.slice(span.end)}
    </>
  );
}

export function CallerBubble({ text }: { text: string | null }): ReactNode {
  if (text === null) return null;
  return (
    <p className="ml-auto w-fit max-w-[88%] rounded-xl rounded-br-sm bg-line px-3 py-2 whitespace-pre-wrap">
      <span className="sr-only">Caller: </span>
      {text}
    </p>
  );
}

function FunctionEvent({ call, names }: { call: FunctionCall; names: NodeNames }): ReactNode {
  if (call.transition) {
    return (
      <div className="flex items-center gap-2 before:flex-1 before:border-t after:flex-1 after:border-t">
        <span className="truncate rounded-full bg-info/10 px-2.5 py-0.5 text-xs text-info">
          Moved to {names[call.transition.to] ?? call.transition.to}
        </span>
      </div>
    );
  }
  return <ToolEvent call={call} />;
}

type Props = { turn: Turn; names: NodeNames; span?: Span | null };

/** What the agent did in a turn: node changes and tool calls, then all that the caller heard. */
export function AgentTurn({ turn, names, span }: Props): ReactNode {
  return (
    <div className="space-y-2">
      {functionCallsOf(turn).map((call) => (
        <FunctionEvent key={call.id} call={call} names={names} />
      ))}
      <p className="w-fit max-w-[92%] rounded-xl rounded-bl-sm border bg-page px-3 py-2 whitespace-pre-wrap">
        <span className="sr-only">Agent: </span>
        <MarkedReply reply={turn.reply} span={span} />
      </p>
    </div>
  );
}

const reveal = (turn: HTMLElement | null): void => turn?.scrollIntoView({ block: "nearest" });

/** `after` adds something below each turn, and `spanOf` marks its wrong words. With `linked`, a turn can have an address. */
export function Transcript(props: {
  turns: Turn[];
  names: NodeNames;
  linked?: { turn: number; onLink(index: number): void };
  spanOf?(index: number): Span | null | undefined;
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
      <AgentTurn turn={turn} names={props.names} span={props.spanOf?.(position)} />
      {props.after?.(position)}
    </div>
  ));
}
