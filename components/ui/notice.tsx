import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Loaded } from "@/components/data/use-view";
import { TONES } from "./badge";
import { Button } from "./button";
import { Time } from "./time";

const ICONS = { neutral: Info, good: CircleCheck, bad: CircleAlert, warn: TriangleAlert };

type Props = { tone?: keyof typeof ICONS; action?: ReactNode; children: ReactNode };

export function Notice({ tone = "neutral", action, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={clsx(
        "flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3 py-2 text-[13px]",
        TONES[tone],
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2">
        <Icon className="mt-0.5" />
        <div className="min-w-0 text-ink">{children}</div>
      </div>
      {action}
    </div>
  );
}

export function Problem({ error }: { error: string | null }): ReactNode {
  return error && <Notice tone="bad">{error}</Notice>;
}

export function LoadProblem({ of }: { of: Loaded<unknown> }): ReactNode {
  if (!of.error) return null;
  return (
    <Notice tone="bad" action={<Button onClick={of.retry}>Retry</Button>}>
      {of.error}{" "}
      {of.staleSince && (
        <>
          What you see was loaded <Time iso={new Date(of.staleSince).toISOString()} />.
        </>
      )}
    </Notice>
  );
}
