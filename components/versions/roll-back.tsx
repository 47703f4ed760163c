import type { ComponentProps, ReactNode } from "react";
import { rollBackAction } from "@/app/actions/release";
import { Button } from "@/components/ui/button";
import type { LiveView } from "@/lib/store/views/live-view";
import { ReleaseOutcome } from "./release-outcome";
import { useRelease } from "./use-release";

export const READ_ONLY = "The connection to Dograh is read-only.";

type Props = ComponentProps<typeof Button> & { live: LiveView; to: number | undefined; why?: string };

/** One click. With no version to go to, it stays in view, disabled. */
export function RollBackButton({ live, to, why, ...button }: Props): ReactNode {
  const { agentId, number: seenLive, readOnly } = live;
  const release = useRelease(live, rollBackAction);
  return (
    <>
      <Button
        {...button}
        disabled={readOnly || to === undefined}
        pending={release.pending}
        onClick={() => to !== undefined && release.run({ agentId, to, seenLive, why })}
      />
      <ReleaseOutcome
        release={release}
        whenMoved={(number) => (
          <Button look="primary" pending={release.pending} onClick={() => release.goOn({ seenLive: number })}>
            Roll back all the same
          </Button>
        )}
      />
    </>
  );
}
