import { type ReactNode, useMemo, useState } from "react";
import { counted } from "@/lib/base/wording";
import type { FieldChange } from "@/lib/engine/workflow/diff";
import { type Context, type DiffPart, foldedWordDiff } from "@/lib/engine/workflow/word-diff";

function Part({ part: { kind, text } }: { part: DiffPart }): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  if (kind === "added")
    return (
      <ins className="rounded-xs bg-good/15 text-good decoration-good/40 underline-offset-3 [del+&]:ml-1">{text}</ins>
    );
  if (kind === "removed") return <del className="rounded-xs bg-bad/15 text-bad">{text}</del>;
  if (kind === "same" || unfolded) return text;
  return (
    <button
      type="button"
      className="mx-0.5 rounded border bg-raised px-1.5 text-xs hover:text-ink"
      onClick={() => setUnfolded(true)}
    >
      … {counted(text.trim().split(/\s+/).length, "unchanged word")}
    </button>
  );
}

function Text({ parts, without }: { parts: DiffPart[]; without?: DiffPart["kind"] }): ReactNode {
  let offset = 0;
  return (
    <p className="min-w-0 rounded-lg border bg-page px-3 py-1.5 text-[13px] leading-5 whitespace-pre-wrap text-muted empty:italic empty:before:content-['Nothing']">
      {parts.map((part) => {
        offset += part.text.length;
        return part.kind !== without && <Part key={`${part.kind} ${offset}`} part={part} />;
      })}
    </p>
  );
}

const BRIEF: Context = { characters: 60, lines: 1 };

/** `brief` folds all but a line of what is unchanged, where the change itself has to fit on the screen. */
type Props = { change: FieldChange; split?: boolean; brief?: boolean };

export function FieldDiff({ change, split, brief }: Props): ReactNode {
  const { field, title, before, after } = change;
  const parts = useMemo(() => foldedWordDiff(before, after, brief ? BRIEF : undefined), [before, after, brief]);
  const growth = after.length - before.length;
  return (
    <div>
      <div className="caption mb-1 flex justify-between gap-3">
        <span className="truncate" title={title}>
          {field} · {title}
        </span>
        {["Prompt", "Greeting", "Condition"].includes(field) && (
          <span className="shrink-0 font-normal">
            {growth < 0 ? "−" : "+"}
            {counted(Math.abs(growth), "character")}
          </span>
        )}
      </div>
      {split ? (
        <div className="grid gap-x-3 gap-y-1.5 sm:grid-flow-col sm:grid-cols-2 sm:grid-rows-[auto_1fr]">
          <span className="text-xs text-muted">Before</span>
          <Text parts={parts} without="added" />
          <span className="text-xs text-muted">After</span>
          <Text parts={parts} without="removed" />
        </div>
      ) : (
        <Text parts={parts} />
      )}
    </div>
  );
}
