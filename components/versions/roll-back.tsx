import { Undo2 } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { rollBackAction } from "@/app/actions/release";
import { useCan } from "@/components/shell/person";
import { Button, Spinner } from "@/components/ui/button";
import type { LiveView } from "@/lib/features/release/live-view";
import { ReleaseOutcome } from "./release-outcome";
import { type Releasing, useRelease } from "./use-release";

export const READ_ONLY = "The connection to Dograh is read-only.";

export type RollingBack = { live: LiveView; release: Releasing<Parameters<typeof rollBackAction>[0]> };

/** Held above the buttons, since a version that went live meanwhile may take the clicked one off the page. */
export function useRollBack(live: LiveView): RollingBack {
  return { live, release: useRelease(live.agentId, rollBackAction) };
}

export function RollBackOutcome({ of: { release } }: { of: RollingBack }): ReactNode {
  return (
    <ReleaseOutcome
      release={release}
      failure="Not rolled back"
      whenMoved={(seenLive) => (
        <Button look="primary" pending={release.pending} onClick={() => release.goOn({ seenLive })}>
          Roll back all the same
        </Button>
      )}
    />
  );
}

type Props = ComponentProps<typeof Button> & { of: RollingBack; to: number | undefined; why?: string };

/** One click. With no version to go to, it stays in view, disabled. */
export function RollBackButton({ of: { live, release }, to, why, children, ...button }: Props): ReactNode {
  if (!useCan("release")) return null;
  return (
    <Button
      {...button}
      disabled={live.readOnly || to === undefined || release.pending}
      // The second half of a slow double click would land on the button for the next version back.
      onClick={({ detail }) =>
        detail < 2 && to !== undefined && release.run({ agentId: live.agentId, to, seenLive: live.number, why })
      }
    >
      {release.pending && release.last?.to === to ? <Spinner /> : <Undo2 />} {children}
    </Button>
  );
}
