import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { SECONDS_A_CLAIM } from "@/lib/engine/models/built-in/model-source";

/** For an agent whose calls no model judges. */
export function JudgeOffer(): ReactNode {
  const mayChoose = useCan("administer");
  return (
    <Notice action={mayChoose && <ButtonLink href="/settings#judge">Choose a judge</ButtonLink>}>
      No model judges these calls, so a claim such as “parking is included” goes unchecked. The built-in model can check
      it on this machine, in under {SECONDS_A_CLAIM} seconds a claim.{!mayChoose && " An admin can turn it on."}
    </Notice>
  );
}
