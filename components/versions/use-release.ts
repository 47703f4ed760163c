import { useState } from "react";
import { undoReleaseAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useToast } from "@/components/ui/toast";
import type { Stop } from "@/lib/features/release/stop";
import type { ActionResult } from "@/lib/server/request";

/** What a person has agreed to, after a stop. */
export type Consent = {
  keepDraft?: boolean;
  carryIntoDraft?: boolean;
  upload?: string[];
  dropKeys?: boolean;
  accepted?: string[];
  seenLive?: number;
};

export type Releasing<Input> = {
  run(input: Input): void;
  last: Input | null;
  /** Gives the last order again. */
  goOn(consent: Consent): void;
  pending: boolean;
  /** A question for the person, or why it failed, until they close it. */
  obstacle: Stop | string | null;
  close(): void;
};

export type Answering = Omit<Releasing<unknown>, "run">;

/** Runs a release. Its success is announced with Undo. */
export function useRelease<Input extends { seenLive: number }>(
  agentId: string,
  action: (input: Input) => Promise<ActionResult<number | Stop>>,
  onReleased?: () => void,
): Releasing<Input> {
  const toast = useToast();
  const { agentName, connected } = useView("live", { agentId }).data ?? {};
  const [last, setLast] = useState<Input | null>(null);
  const [stop, setStop] = useState<Stop | null>(null);
  const [closed, setClosed] = useState(false);
  const release = useAction(
    async (input: Input) => {
      const result = await action(input);
      return "error" in result ? result : { value: { ending: result.value, to: input.seenLive } };
    },
    ({ ending, to }) => {
      if (typeof ending !== "number") return setStop(ending);
      setStop(null);
      const news = connected ? `Dograh confirms that v${ending} is live.` : `v${ending} is ready as a file.`;
      toast(agentName ? `${agentName}: ${news}` : news, () =>
        undoReleaseAction({ agentId, to, seenLive: ending, why: "Undo" }),
      );
      onReleased?.();
    },
  );
  function run(input: Input): void {
    setLast(input);
    setClosed(false);
    release.run(input);
  }
  return {
    run,
    last,
    goOn: (consent) => last && run({ ...last, ...consent }),
    pending: release.pending,
    obstacle: closed ? null : (release.error ?? stop),
    close(): void {
      setStop(null);
      setClosed(true);
    },
  };
}
