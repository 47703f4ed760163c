import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { StopProps } from "./stop-dialog";

const StopDialog = dynamic(async () => (await import("./stop-dialog")).StopDialog);

/** Why a release did not go through. Every agent page has one, so its diff is loaded only when needed. */
export function ReleaseOutcome(props: StopProps): ReactNode {
  return props.release.obstacle !== null && <StopDialog {...props} />;
}
