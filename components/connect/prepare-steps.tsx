"use client";

import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import type { ReplayModelView } from "@/lib/features/sync/import-view";
import type { OfferView } from "@/lib/features/sync/offer-view";
import { ModelStep } from "./model-step";
import { Step } from "./step";
import { Tick } from "./tick";
import { useListed } from "./use-listed";

type Props = { offer: OfferView; settings: SettingsView; model: ReplayModelView };

/** The knowledge, then the model. Nothing comes in before the second is confirmed. */
export function PrepareSteps({ offer, ...initial }: Props): ReactNode {
  const address = useAddress();
  const [skipped, skip] = useListed("skip");
  const agents = offer.chosen.filter((agent) => agent.isReadable);
  if (address.get("step") === "model") {
    const kept = agents.map((agent) => ({
      ...agent,
      documents: agent.documents.filter(({ id, isReadable }) => isReadable && !skipped.includes(id)),
    }));
    return <ModelStep connectionId={offer.id} agents={kept} initial={initial} />;
  }
  const buttons = (
    <>
      <ButtonLink href={`/connect?connection=${offer.id}&step=agents&agents=${address.get("agents")}`}>Back</ButtonLink>
      <Button look="primary" disabled={agents.length === 0} onClick={() => address.set({ step: "model" }, "push")}>
        Continue
      </Button>
    </>
  );
  return (
    <Step
      at="Knowledge"
      title="Which documents are right?"
      about="Answers are checked against knowledge that you trust. Keep the documents that are correct today. You can add and replace documents later."
      buttons={buttons}
    >
      {offer.chosen.map(({ id, name, isReadable, documents }) =>
        isReadable ? (
          <fieldset key={id} aria-label={name} className="panel min-w-0 divide-y overflow-hidden">
            <h3 className="px-4 py-2.5 font-medium">{name}</h3>
            {documents.map((document) => (
              <Tick
                key={document.id}
                title={document.name}
                checked={document.isReadable && !skipped.includes(document.id)}
                disabled={!document.isReadable}
                aside={!document.isReadable && "Regraft cannot read this kind of file"}
                onChange={(checked) => skip(document.id, !checked)}
              />
            ))}
            {documents.length === 0 && (
              <p className="px-4 py-2.5 text-muted">
                It has no documents in Dograh. After the import, add your own or confirm the facts in its prompts.
              </p>
            )}
          </fieldset>
        ) : (
          <Notice key={id} tone="warn">
            {name} is left out: its live version is not a workflow that can run. Correct it in Dograh and publish it.
          </Notice>
        ),
      )}
    </Step>
  );
}
