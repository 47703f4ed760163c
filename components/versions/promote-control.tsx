import { Rocket } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ReleaseOutcome } from "./release-outcome";
import type { Answering } from "./use-release";

const UploadDialog = dynamic(async () => (await import("./upload-dialog")).UploadDialog);

/** `byHand` are the files that a person has to upload first, since the agent is not connected. */
type Props = {
  release: Answering;
  live: number;
  isLive: boolean;
  disabled: boolean;
  byHand: string[];
  onPromote(documentIds: string[]): void;
  whenMoved(live: number): ReactNode;
};

/** The button that promotes one patch or several, with all that it may have to ask. */
export function PromoteControl({ release, live, isLive, disabled, byHand, onPromote, whenMoved }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  // The dialog goes once the patch is live, and must not come back after a rollback.
  if (asking && isLive) setAsking(false);
  const label = `Promote to live as v${live + 1}`;
  const isStopped = release.obstacle !== null && typeof release.obstacle !== "string";
  return (
    <>
      <Button
        look="primary"
        disabled={disabled}
        pending={release.pending}
        onClick={() => (byHand.length > 0 ? setAsking(true) : onPromote([]))}
      >
        <Rocket /> {isLive ? "Promoted" : label}
      </Button>
      {asking && !isStopped ? (
        <UploadDialog
          files={byHand}
          label={label}
          pending={release.pending}
          error={typeof release.obstacle === "string" ? release.obstacle : null}
          onPromote={onPromote}
          onClose={() => {
            setAsking(false);
            release.close();
          }}
        />
      ) : (
        <ReleaseOutcome release={release} failure="Not promoted" whenMoved={whenMoved} />
      )}
    </>
  );
}
