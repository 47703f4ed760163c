import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { pauseAction } from "@/app/actions/automation";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { PauseView } from "@/lib/features/automation/automation-view";

export function PauseSwitch({ pause }: { pause: PauseView }): ReactNode {
  const pausing = useAction(pauseAction);
  const canPause = useCan("administer", "everything");
  if (!pause && !canPause) return null;
  const button = canPause && (
    <Button className="text-ink" pending={pausing.pending} onClick={() => pausing.run({ paused: !pause })}>
      {pause ? <Play /> : <Pause />}
      {pause ? "Resume everywhere" : "Pause everywhere"}
    </Button>
  );
  return (
    <div className="space-y-2">
      <Notice tone={pause ? "warn" : "neutral"} action={button}>
        {pause ? (
          <>
            {pause.by} paused auto-promotion for every agent <Time iso={pause.at} />.
          </>
        ) : (
          "Pausing stops auto-promotion for every agent at once."
        )}{" "}
        Repairs and automatic rollbacks go on.
      </Notice>
      <Problem error={pausing.error} />
    </div>
  );
}
