import { useState } from "react";
import { undoReleaseAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useToast } from "@/components/ui/toast";
import type { Stop } from "@/lib/release/stop";
import type { ActionResult } from "@/lib/server/request";

/** What a person has agreed to, after a stop. */
export type Consent = { keepDraft?: boolean; dropKeys?: boolean; seenLive?: number };

export type Releasing<Input> = {
  run(input: Input): void;
  /** Gives the last order again. */
  goOn(consent: Consent): void;
  pending: boolean;
  error: string | null;
  stop: Stop | null;
  close(): void;
};

/** Runs a release. Its success is announced with Undo, and a stop is kept for the person to answer. */
export function useRelease<Input extends { seenLive: number }>(
  { agentId, connected }: { agentId: string; connected: boolean },
  action: (input: Input) => Promise<ActionResult<number | Stop>>,
  onReleased?: () => void,
): Releasing<Input> {
  const toast = useToast();
  const [last, setLast] = useState<Input | null>(null);
  const [stop, setStop] = useState<Stop | null>(null);
  const release = useAction(
    async (input: Input) => {
      setLast(input);
      const result = await action(input);
      if ("error" in result) setStop(null);
      return "error" in result ? result : { value: { ending: result.value, to: input.seenLive } };
    },
    ({ ending, to }) => {
      if (typeof ending !== "number") return setStop(ending);
      setStop(null);
      const message = connected ? `Dograh confirms that v${ending} is live.` : `Released v${ending} as a file.`;
      toast(message, () => undoReleaseAction({ agentId, to, seenLive: ending, why: "Undo" }));
      onReleased?.();
    },
  );
  return {
    run: release.run,
    goOn: (consent) => last && release.run({ ...last, ...consent }),
    pending: release.pending,
    error: release.error,
    stop,
    close: () => setStop(null),
  };
}
