import type { ReactNode } from "react";
import { Bar, Swatch } from "@/components/charts/bars";
import { Section } from "@/components/ui/headings";
import type { CandidateFigures } from "@/lib/features/stats/candidate-figures";
import type { Fate } from "@/lib/features/stats/fates";
import { percent } from "@/lib/features/stats/wording";
import { BarTable } from "./bar-table";
import { FigureLink } from "./figure-link";
import { FILLS } from "./fills";

export function Rejections({ of: { outcomes, fates, funnel } }: { of: CandidateFigures }): ReactNode {
  const { proposed, rejected } = outcomes;
  const shares = Object.entries(fates).map(([fate, figure]) => ({ ...figure, fill: FILLS[fate as Fate] }));
  return (
    <div className="grid gap-4 lg:grid-cols-[3fr_2fr]">
      <section aria-label="Rejections" className="panel min-w-0 space-y-4 p-5">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4">
          <h2 className="text-2xl font-semibold tracking-tight">
            <FigureLink of={rejected} /> of <FigureLink of={proposed} /> {proposed.value === 1 ? "patch" : "patches"}{" "}
            rejected
          </h2>
          <span className="text-lg text-muted">{percent(rejected.value, proposed.value)}</span>
        </div>
        <Bar segments={shares} most={proposed.value} className="h-3" />
        <dl className="grid gap-x-10 gap-y-2 text-[13px] sm:grid-flow-col sm:grid-cols-2 sm:grid-rows-4">
          {shares.map((share) => (
            <div key={share.label} className="flex items-center justify-between gap-3">
              <dt className="flex items-center gap-2">
                <Swatch fill={share.fill} /> {share.label}
              </dt>
              <dd>
                <FigureLink of={share} about={share.label} />
              </dd>
            </div>
          ))}
        </dl>
      </section>
      <section aria-label="Funnel" className="panel flex min-w-0 flex-col justify-between gap-2 px-5 pt-5 pb-3.5">
        <h2 className="text-[15px] font-semibold">From proposed to still live</h2>
        <BarTable label="Funnel" rows={funnel} fill="bg-info" />
      </section>
    </div>
  );
}

const JUDGES = [
  ["failed", "By replay", "Replay rejected none."],
  ["refused", "By people", "People rejected none."],
] as const;

export function Reasons({ of: { reasons } }: { of: CandidateFigures }): ReactNode {
  return (
    <Section title="Why patches were rejected">
      <div className="grid gap-4 lg:grid-cols-2">
        {JUDGES.map(([fate, title, none]) => (
          <div key={fate} className="panel space-y-2 px-5 py-4">
            <h3 className="caption">{title}</h3>
            {reasons[fate].length > 0 ? (
              <BarTable label={`Rejected ${title.toLowerCase()}`} rows={reasons[fate]} fill={FILLS[fate]} />
            ) : (
              <p className="text-[13px] text-muted">{none}</p>
            )}
          </div>
        ))}
      </div>
    </Section>
  );
}
