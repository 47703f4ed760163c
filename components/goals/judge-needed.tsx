import Link from "next/link";
import type { ReactNode } from "react";
import { CheckAgain } from "@/components/calls/check-again";
import { useCan } from "@/components/shell/person";
import { Notice } from "@/components/ui/notice";
import type { GoalsView } from "@/lib/features/goals/goals-view";

/** Rules and questions take a judge model, and past calls take a new check before they count. */
export function JudgeNeeded({ view }: { view: GoalsView }): ReactNode {
  const { goals, promptRules, ownRules, hasJudgeModel, calls, staleCalls } = view;
  const designs = useCan("design");
  const isNeeded =
    ownRules.length > 0 ||
    promptRules.some(({ state }) => state === "kept") ||
    goals.some(({ asksAModel }) => asksAModel);
  if (!hasJudgeModel) {
    return (
      <Notice tone={isNeeded ? "warn" : "neutral"}>
        {isNeeded
          ? "Rules and goals with a question are not being checked, because there is no"
          : "Checking rules takes a"}{" "}
        judge model that reads whole calls. Connect one in{" "}
        <Link href="/settings" className="link">
          Settings
        </Link>
        .
      </Notice>
    );
  }
  if (!isNeeded || calls.total === 0 || calls.pending + staleCalls > 0) return null;
  return (
    <Notice action={designs && <CheckAgain view={view} />}>
      The judge reads new calls with today's rules and questions. Past calls keep their verdicts until you check them
      again, and a long check shows its estimate first.
    </Notice>
  );
}
