import { UserCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { correctAction } from "@/app/actions/corrections";
import { JUDGE_NAMES } from "@/components/calls/finding-list";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Problem } from "@/components/ui/notice";
import type { Finding } from "@/lib/engine/blame/failure";
import type { Turn } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { NodeChoice, TurnNote } from "@/lib/features/calls/turn-notes";
import type { CorrectionInput } from "@/lib/features/review/decision-schemas";
import { FaultForm } from "./fault-form";
import { NodeForm } from "./node-form";

/** `failureId` is the failure that the turn belongs to afterwards. */
export type Corrected = { input: CorrectionInput; failureId: string | null };

type Props = {
  finding: Finding;
  note: TurnNote;
  turn: Turn;
  nodes: NodeChoice[];
  rules: string[];
  onDone?(corrected: Corrected): void;
};

function originalLine(original: Verdict | null): string {
  if (!original?.checked || original.outcome === "inconclusive") return "no judge had decided";
  return `${JUDGE_NAMES[original.decidedBy]} said ${original.outcome === "pass" ? "right" : "wrong"}`;
}

export function TurnCorrections({
  finding: { verdict, blame },
  note: { callId, turn, correction },
  turn: said,
  nodes,
  rules,
  onDone,
}: Props): ReactNode {
  const [form, setForm] = useState<"fault" | "node" | null>(null);
  const close = (): void => setForm(null);
  const { run, pending, error } = useAction(async (input: CorrectionInput) => {
    const result = await correctAction(input);
    if ("value" in result) onDone?.({ input, failureId: result.value });
    return result;
  }, close);
  const designs = useCan("design");
  const at = { callId, turn };
  const control = (label: string, onClick: () => void): ReactNode =>
    designs && (
      <button
        type="button"
        className="link py-1 hover:text-ink disabled:opacity-45"
        disabled={pending}
        onClick={onClick}
      >
        {label}
      </button>
    );
  const made = (text: string, kind: "undo_answer" | "undo_blame"): ReactNode => (
    <p className="w-full">
      <UserCheck className="mr-1 inline text-info" /> {text} {control("Undo", () => run({ ...at, kind }))}
    </p>
  );
  const shared = { pending, onCancel: close };
  return (
    <div className="space-y-2">
      {form === "fault" && (
        <FaultForm
          {...shared}
          verdict={verdict}
          turn={said}
          rules={rules}
          onSave={(fault) => run({ ...at, kind: "wrong", ...fault })}
        />
      )}
      {form === "node" && (
        <NodeForm
          {...shared}
          nodes={nodes.filter(({ id }) => id !== blame?.cause.node)}
          onSave={(node) => run({ ...at, kind: "blame", node })}
        />
      )}
      {!form && (
        <div className="flex flex-wrap gap-x-3 text-xs text-muted">
          {correction?.outcome &&
            made(
              `${correction.by} marked it ${correction.outcome === "pass" ? "right" : "wrong"}; ${originalLine(correction.original)}.`,
              "undo_answer",
            )}
          {blame && correction?.node && made(`${correction.by} changed the root cause.`, "undo_blame")}
          {!correction?.outcome && control("This answer was right", () => run({ ...at, kind: "right" }))}
          {!correction?.outcome && control("This answer was wrong", () => setForm("fault"))}
          {blame && control("Change the root cause", () => setForm("node"))}
        </div>
      )}
      <Problem error={error} />
    </div>
  );
}
