import { Check, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { RuleRow } from "@/lib/features/goals/goals-view";
import { RuleRate } from "./rule-rate";

const GONE = {
  node: "Its node is gone from the workflow, so it applies to no new call.",
  sentence: "The prompt no longer has this sentence, and calls are still held to the rule.",
};

type Props = { rule: RuleRow; onDecide(state: "kept" | "dropped"): void; onEdit(): void };

export function RuleItem({ rule, onDecide, onEdit }: Props): ReactNode {
  const { key, text, source, node, state, gone } = rule;
  const designs = useCan("design");
  return (
    <li data-rule={key} aria-label={text} className="space-y-2 py-2.5 pr-2 pl-4 focus-within:bg-raised/50">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1">
        <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
          <p>{text}</p>
          <p className="text-[13px] text-muted">
            <span className="font-medium">{node}</span>
            {source === text ? ", word for word" : source && `: “${source}”`}
          </p>
        </div>
        {state === "kept" && <RuleRate calls={rule.calls} />}
        {designs && (
          <div className="flex gap-1">
            {state !== "kept" && (
              <Button data-row={state === "offered" || undefined} onClick={() => onDecide("kept")}>
                <Check /> Keep
              </Button>
            )}
            {state !== "dropped" && (
              <>
                <Button look="quiet" onClick={onEdit}>
                  <Pencil /> Edit
                </Button>
                <Button look="quiet" onClick={() => onDecide("dropped")}>
                  <X /> Drop
                </Button>
              </>
            )}
          </div>
        )}
      </div>
      {state === "kept" && gone && <Notice tone="warn">{GONE[gone]}</Notice>}
    </li>
  );
}
