import { useIsMutating } from "@tanstack/react-query";
import { ArrowUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatNumber } from "@/lib/base/wording";
import { Button } from "./button";

type Id = string | number;
type Held<Row> = { rows: Row[]; waiting: number; show(): void };

/**
 * Keeps a live list still: rows stay in their order, with fresh contents, and new ones wait until they are asked for.
 * A change of `listKey` (the view's `shownUrl`) starts afresh, and so do rows that come of the person's own action.
 */
export function useHeldRows<Row extends { id: Id }>(latest: Row[], listKey: string): Held<Row> {
  const [held, setHeld] = useState({ listKey, ids: latest.map(({ id }) => id) });
  const show = (): void => setHeld({ listKey, ids: latest.map(({ id }) => id) });
  const byId = new Map(latest.map((row) => [row.id, row]));
  const rows = held.ids.flatMap((id) => byId.get(id) ?? []);
  const waiting = latest.length - rows.length;
  const acting = useIsMutating() > 0;
  const [wasActing, setWasActing] = useState(acting);
  if (acting !== wasActing) setWasActing(acting);
  if (held.listKey !== listKey || (waiting > 0 && (rows.length === 0 || wasActing))) show();
  return { rows, waiting, show };
}

/** Floats over the top of the list that follows it, so that its coming moves nothing. */
export function NewRows({ of: { waiting, show } }: { of: Held<unknown> }): ReactNode {
  return (
    <div role="status" className="relative z-10 flex h-0 justify-center">
      {waiting > 0 && (
        <Button look="primary" className="-translate-y-1/2 shadow-lg shadow-scrim/30" onClick={show}>
          <ArrowUp /> {formatNumber(waiting)} new
        </Button>
      )}
    </div>
  );
}
