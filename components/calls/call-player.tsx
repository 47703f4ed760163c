import { Play } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { recordingCuesAction } from "@/app/actions/recording";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import type { RecordingState } from "@/lib/features/calls/recording";

/** The log's times are close, not exact, and a word cut in half is hard to follow. */
const LEAD_SECONDS = 1;

type Props = { callId: number; recording: RecordingState; turn: number };

/** A call's panel opens over a page that has a player too. */
function pauseAllBut(playing: HTMLAudioElement): void {
  for (const other of document.querySelectorAll("audio")) if (other !== playing) other.pause();
}

/** Plays Dograh's recording from a turn, and follows when another is chosen. Nothing is fetched before a click. */
export function CallPlayer({ callId, recording, turn }: Props): ReactNode {
  const cues = useAction(recordingCuesAction);
  const audio = useRef<HTMLAudioElement>(null);
  const [isBroken, setBroken] = useState(false);
  const from = cues.done && Math.max(0, (cues.done.value[turn] ?? 0) - LEAD_SECONDS);
  useEffect(() => {
    if (audio.current && from !== null) audio.current.currentTime = from;
  }, [from]);
  if (recording === "none") return null;
  if (recording === "holds_card")
    return (
      <p className="text-[13px] text-muted">A card number was said in this call, so its recording is not played.</p>
    );
  return (
    <div className="space-y-2">
      {from === null || isBroken ? (
        <Button
          pending={cues.pending}
          onClick={() => {
            setBroken(false);
            cues.run(callId);
          }}
        >
          <Play /> {turn > 0 ? `Listen from turn ${turn + 1}` : "Listen to the call"}
        </Button>
      ) : (
        // biome-ignore lint/a11y/useMediaCaption: the transcript stands beside it
        <audio
          ref={audio}
          src={`/api/calls/${callId}/recording`}
          aria-label="Recording"
          controls
          controlsList="nodownload"
          autoPlay
          className="h-9 w-full"
          onError={() => setBroken(true)}
          onPlay={({ currentTarget }) => pauseAllBut(currentTarget)}
        />
      )}
      <Problem
        error={cues.error ?? (isBroken ? "Dograh's storage did not give a recording that can be played." : null)}
      />
    </div>
  );
}
