import { CircleCheck, CircleHelp, CircleMinus, CircleX, Clock, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Badge, type Status } from "@/components/ui/badge";
import { FilterChips } from "@/components/ui/filters";
import { counted } from "@/lib/base/wording";
import type { ResultRow } from "@/lib/features/tests/run-rows";
import type { ScenarioRow } from "@/lib/features/tests/tests-view";

type Shown = ScenarioRow["standing"];

/** The worst first. */
export const STANDINGS: Record<Shown, Status> = {
  fail: { label: "Failed", tone: "bad", icon: CircleX },
  error: { label: "Cannot be played", tone: "bad", icon: TriangleAlert },
  inconclusive: { label: "Inconclusive", tone: "warn", icon: CircleHelp },
  waiting: { label: "Waiting", tone: "neutral", icon: Clock },
  pass: { label: "Passed", tone: "good", icon: CircleCheck },
  not_run: { label: "Not run yet", tone: "neutral", icon: CircleMinus },
};

type Counts = Partial<Record<Shown, number>>;

const presentIn = (counts: Counts, chosen?: string | null): Shown[] =>
  (Object.keys(STANDINGS) as Shown[]).filter((standing) => counts[standing] || standing === chosen);

export const totalOf = (counts: Counts): number => Object.values(counts).reduce((sum, count) => sum + count, 0);

export const passedText = ({ passed, tries }: ResultRow): string =>
  `${passed} of ${counted(tries, "try", "tries")} passed`;

export function CountBadges({ counts }: { counts: Counts }): ReactNode {
  return presentIn(counts).map((standing) => {
    const status = STANDINGS[standing];
    return <Badge key={standing} {...status} label={`${counts[standing]} ${status.label.toLowerCase()}`} />;
  });
}

export function StandingFilter({ counts }: { counts: Counts }): ReactNode {
  const options = presentIn(counts, useAddress().get("show")).map((standing): [string, string] => [
    standing,
    `${STANDINGS[standing].label} ${counts[standing] ?? 0}`,
  ]);
  return <FilterChips label="Show" name="show" options={[["all", `All ${totalOf(counts)}`], ...options]} />;
}
