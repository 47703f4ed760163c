import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Problem } from "@/components/ui/notice";
import type { StopProps } from "./stop-dialog";

const StopDialog = dynamic(async () => (await import("./stop-dialog")).StopDialog);

/** Why a release did not go through. It takes a line of its own in a wrapping row. */
export function ReleaseOutcome(props: StopProps): ReactNode {
  const { stop, error } = props.release;
  if (stop) return <StopDialog {...props} />;
  return (
    error && (
      <div className="basis-full">
        <Problem error={error} />
      </div>
    )
  );
}
