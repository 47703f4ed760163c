"use client";

import { Bot } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { counted } from "@/lib/base/wording";
import type { OfferView } from "@/lib/features/sync/offer-view";
import { Step } from "./step";
import { Tick } from "./tick";
import { useListed } from "./use-listed";

export function AgentsStep({ offer }: { offer: OfferView }): ReactNode {
  const router = useRouter();
  const [pending, start] = useTransition();
  const [chosen, choose] = useListed("agents");
  const next = `/connect?connection=${offer.id}&agents=${chosen.join()}`;
  const buttons = (
    <>
      <ButtonLink href="/connect">Back</ButtonLink>
      <Button
        look="primary"
        disabled={chosen.length === 0}
        pending={pending}
        onClick={() => start(() => router.push(next))}
      >
        Continue
      </Button>
    </>
  );
  return (
    <Step
      at="Agents"
      title="Which agents should Regraft watch?"
      about="Choose one or more. Their versions, tools and calls come in, and you can add others later."
      buttons={buttons}
    >
      {offer.agents.length === 0 ? (
        <Empty icon={Bot} title="This Dograh has no agents">
          Make one in Dograh, or use a key of the organisation that owns them.
        </Empty>
      ) : (
        <div className="panel divide-y overflow-hidden">
          {offer.agents.map(({ id, name, runs, archived, connected }) => (
            <Tick
              key={id}
              title={name}
              checked={connected || chosen.includes(String(id))}
              disabled={connected}
              onChange={(checked) => choose(String(id), checked)}
              aside={
                <>
                  {connected && <Badge label="Connected" tone="good" />}
                  {archived && <Badge label="Archived" />}
                  {counted(runs, "run")}
                </>
              }
            />
          ))}
        </div>
      )}
    </Step>
  );
}
