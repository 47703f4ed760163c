import type { Decision } from "@/lib/engine/gate/evidence";
import { askSecondOpinion, type Survivor } from "@/lib/engine/gate/second-opinion/ask-second-opinion";
import { guildFromEnv } from "@/lib/engine/gate/second-opinion/guild-settings";
import { openGuild } from "@/lib/engine/gate/second-opinion/open-guild";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import { showProgress } from "./output/progress";

export type Reviewed = Decision & { secondOpinion?: SecondOpinion };

export type Review = (survivor: Survivor) => Promise<Reviewed>;

/** Open it before the first model request, so that a bad setting costs nothing. */
export function openReview(): Review {
  const settings = guildFromEnv(process.env);
  const reviewer = settings && openGuild(settings);
  return async (survivor) => {
    const { decision } = survivor;
    if (!reviewer || decision.outcome !== "survived") return decision;
    showProgress(`Asking ${reviewer.name} for a second opinion`, "");
    return { ...decision, secondOpinion: (await askSecondOpinion(reviewer, survivor)) ?? undefined };
  };
}

export function describeOpinion(opinion: SecondOpinion): string[] {
  const stance = { agrees: "agrees", objects: "objects", unavailable: "gave no opinion" }[opinion.status];
  const risks = opinion.status === "unavailable" ? [] : opinion.risks;
  return [
    `${opinion.by} ${stance}: ${opinion.reason}`,
    ...risks.map(({ caseId, reasoning }) => `It expects ${caseId ?? "a turn"} to get worse: ${reasoning}`),
  ];
}
