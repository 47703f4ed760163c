import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Choices } from "@/components/ui/choices";
import { duration } from "@/components/ui/format";
import { counted } from "@/lib/base/wording";
import { describeSpend } from "@/lib/engine/models/spend";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import type { RepairView } from "@/lib/features/review/repair-view";

/** What the evidence was gathered on, and the way to earlier patches and repairs. */
export function RepairFacts({ repair, repairs }: { repair: RepairView; repairs: FailureView["repairs"] }): ReactNode {
  const address = useAddress();
  const { job, model, rounds } = repair;
  const facts = [
    `${repair.recorded ? "Recorded" : "Replayed"} on v${repair.base}${model ? ` with ${model}` : ""}`,
    repair.thorough && "thorough replay",
    job && job.spend.requests >= repair.requests ? describeSpend(job.spend) : counted(repair.requests, "model request"),
    repair.reused > 0 && `${counted(repair.reused, "try", "tries")} reused`,
    job && duration(job.seconds),
  ];
  return (
    <>
      {!job?.active && Boolean(repair.round?.candidates.length) && (
        <span className="text-[13px] text-muted">{facts.filter(Boolean).join(" · ")}</span>
      )}
      {rounds.length > 1 && (
        <Choices
          label="Patches shown"
          options={rounds.map((number, index) => [number, index === 0 ? "First three" : "Next three"])}
          value={repair.round?.number ?? 0}
          onChange={(round) => address.set({ round, candidate: null })}
        />
      )}
      {repairs.length > 1 && (
        <select
          aria-label="Repair"
          className="field h-8 w-auto py-0 text-[13px]"
          value={repair.id}
          onChange={({ target }) => address.set({ repair: target.value, round: null, candidate: null })}
        >
          {repairs.map(({ id, base }, index) => (
            <option key={id} value={id}>
              Repair {repairs.length - index}, on v{base}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
