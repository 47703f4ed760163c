import Link from "next/link";
import type { ReactNode } from "react";
import { CheckAgain } from "@/components/calls/check-again";
import { useCan } from "@/components/shell/person";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { GoalsView } from "@/lib/features/goals/goals-view";
import { decidedIn } from "./goal-counts";

/** Rules and questions take a model judge, and past calls take a new check before they count. */
export function JudgeNeeded({ view }: { view: GoalsView }): ReactNode {
  const { goals, promptRules, ownRules, hasJudgeModel, calls, staleCalls, uncounted } = view;
  const designs = useCan("design");
  const rules = [...promptRules.filter(({ state, gone }) => state === "kept" && gone !== "node"), ...ownRules];
  const questions = goals.filter(({ asksAModel, problem }) => asksAModel && !problem);
  if (!hasJudgeModel) {
    const isNeeded = rules.length + questions.length > 0;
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
  const unread = [
    ...rules.filter((rule) => rule.calls.read.value === 0),
    ...questions.filter((goal) => decidedIn(goal.calls) === 0),
  ];
  if (unread.length === 0 || calls.real.total === 0 || calls.pending + staleCalls + uncounted > 0) return null;
  return (
    <Notice action={designs && <CheckAgain view={view} />}>
      No call counts yet for {counted(unread.length, "rule or question", "rules or questions")}. The judge reads new
      calls with them. Past calls keep their verdicts until you check them again, and a long check shows its estimate
      first.
    </Notice>
  );
}
