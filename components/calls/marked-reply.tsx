import { Fragment, type ReactNode } from "react";
import type { Fault, Verdict } from "@/lib/engine/check/verdict";
import { type Piece, piecesOf } from "@/lib/features/calls/reply-pieces";

/** Each level has a shape as well as a colour. */
const MARKS: Record<Fault["level"], string> = {
  serious: "bg-bad/20 font-semibold text-bad",
  doubt: "bg-warn-tint/10 text-warn underline decoration-dashed underline-offset-4",
  minor: "bg-transparent text-inherit underline decoration-info underline-offset-4",
};

const UNCHECKED = "underline decoration-muted/70 decoration-dotted underline-offset-4";

function Words({ piece: { text, mark } }: { piece: Piece }): ReactNode {
  if (mark === null) return text;
  if (mark !== "unchecked") return <mark className={`rounded-sm px-0.5 ${MARKS[mark]}`}>{text}</mark>;
  return (
    <span title="Not checked" className={UNCHECKED}>
      {text}
    </span>
  );
}

export function MarkedReply({ reply, verdict }: { reply: string; verdict?: Verdict }): ReactNode {
  if (reply === "") return <span className="text-muted italic">Said nothing.</span>;
  if (!verdict) return reply;
  return piecesOf(reply, verdict).map((piece) => (
    <Fragment key={piece.start}>
      <Words piece={piece} />
      {verdict.findings.length > 1 && piece.ends.length > 0 && (
        <sup className="px-0.5 font-medium text-muted">
          <span className="sr-only">finding </span>
          {piece.ends.map((position) => position + 1).join(",")}
        </sup>
      )}
    </Fragment>
  ));
}

/** Said once for a call, since with no model it holds for most of its turns. */
export function UncheckedLegend({ verdicts }: { verdicts: Verdict[] }): ReactNode {
  if (verdicts.every(({ unchecked }) => unchecked.length === 0)) return null;
  return (
    <p className="text-xs text-muted">
      <span className={UNCHECKED}>Dotted words</span> were not checked, and count as neither right nor wrong.
    </p>
  );
}
