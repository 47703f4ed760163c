import type { ReactNode } from "react";

export function Skeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-4 motion-safe:animate-pulse">
      <div className="h-8 w-56 rounded-lg bg-raised" />
      <div className="panel h-48" />
    </div>
  );
}
