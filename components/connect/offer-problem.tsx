"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Step } from "./step";

export function OfferProblem({ problem }: { problem: string }): ReactNode {
  const router = useRouter();
  const [pending, start] = useTransition();
  const retry = (
    <Button pending={pending} onClick={() => start(router.refresh)}>
      Retry
    </Button>
  );
  return (
    <Step
      at="Agents"
      title="Dograh's agents could not be read"
      about="Nothing was changed."
      buttons={<ButtonLink href="/settings/connections">Open the connection's settings</ButtonLink>}
    >
      <Notice tone="bad" action={retry}>
        {problem}
      </Notice>
    </Step>
  );
}
