import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { AddressStep } from "@/components/connect/address-step";
import { AgentsStep } from "@/components/connect/agents-step";
import { ImportStep } from "@/components/connect/import-step";
import { OfferProblem } from "@/components/connect/offer-problem";
import { PrepareSteps } from "@/components/connect/prepare-steps";
import { pageView } from "@/lib/server/request";

export const metadata: Metadata = { title: "Connect Dograh" };

export default async function Page({ searchParams }: PageProps): Promise<ReactNode> {
  const { connection, agents, step } = await searchParams;
  if (typeof connection !== "string") return <AddressStep known={await pageView("connections")} />;
  if (step === "import") {
    return <ImportStep connection={connection} initial={await pageView("dograhImport", { connection })} />;
  }
  const offer = await pageView("dograhOffer", { connection, agents: step === "agents" ? undefined : agents });
  if (offer.problem) return <OfferProblem problem={offer.problem} />;
  if (offer.chosen.length === 0) return <AgentsStep offer={offer} />;
  return <PrepareSteps offer={offer} settings={await pageView("settings")} model={await pageView("replayModel")} />;
}
