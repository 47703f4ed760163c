import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { replayStatus } from "@/components/replay/findings";
import { Badge } from "@/components/ui/badge";
import { counted } from "@/lib/base/wording";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { CandidateBadges, type Rank } from "./candidate-notes";

type Props = Rank & {
  candidate: CandidateView;
  running: boolean;
  warnings: number;
  isColumn: boolean;
  chosen: boolean;
  onChoose(): void;
  /** Its body. Without one it is closed, and gives its result in a line. */
  children: ReactNode;
};

export function CandidateCard({
  candidate,
  running,
  warnings,
  isColumn,
  chosen,
  onChoose,
  children,
  ...rank
}: Props): ReactNode {
  const { letter, title, target, decision, rationale } = candidate;
  const gist = decision?.reason ?? rationale;
  return (
    <article
      aria-label={`Patch ${letter}: ${title}`}
      className={clsx(
        "panel grid min-w-0 grid-cols-1",
        isColumn && "lg:row-span-2 lg:grid-rows-subgrid",
        chosen && "border-muted",
      )}
    >
      <label
        className={clsx(
          "relative flex cursor-pointer flex-wrap content-start items-center gap-x-3 gap-y-1 px-3 py-2 outline-info hover:bg-raised/60 has-focus-visible:outline-2",
          children ? "rounded-t-xl border-b" : "rounded-xl",
        )}
      >
        <input
          type="radio"
          name="candidate"
          className="sr-only"
          aria-label={`Choose ${letter}: ${title}`}
          checked={chosen}
          onChange={onChoose}
        />
        <div className={clsx("flex min-w-0 grow items-center gap-2", isColumn ? "basis-full" : "basis-52")}>
          <span
            className={clsx(
              "grid size-6 shrink-0 place-items-center rounded-md text-[13px] font-semibold",
              chosen ? "bg-ink text-on-bright" : "bg-line",
            )}
          >
            {letter}
          </span>
          <h3 className="shrink-0 font-semibold">{title}</h3>
          <span title={target} className="truncate text-[13px] text-muted">
            on {target}
          </span>
        </div>
        <div className="flex flex-wrap gap-1.5">
          <Badge {...replayStatus(candidate, running)} />
          <CandidateBadges candidate={candidate} {...rank} />
          {!children && warnings > 0 && <Badge tone="warn" icon={TriangleAlert} label={counted(warnings, "warning")} />}
        </div>
        {!children && (
          <p
            title={gist}
            className="line-clamp-2 basis-full text-[13px] text-muted lg:line-clamp-1 lg:pl-8 lg:[@media(max-height:50rem)]:hidden"
          >
            {gist}
          </p>
        )}
      </label>
      {children && <div className="flex flex-col gap-2 px-3 py-2.5">{children}</div>}
    </article>
  );
}
