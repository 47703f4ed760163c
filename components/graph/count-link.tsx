import { useViewportStore } from "@xyflow/react";
import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";

/** A whole graph is shown too small to read, and these numbers are what it is looked at for. */
const LEGIBLE_ZOOM = 0.85;
const MOST_ENLARGED = 2;

type Props = { of: CallCount; className: string; children: ReactNode };

/** A number on the canvas that opens its calls, and not the node under it. */
export function CountLink({ of, className, children }: Props): ReactNode {
  const scale = useViewportStore(({ transform: [, , zoom] }) =>
    Math.min(Math.max(LEGIBLE_ZOOM / zoom, 1), MOST_ENLARGED),
  );
  return (
    <Link
      href={of.href}
      prefetch={false}
      style={{ scale }}
      className={clsx("nopan font-semibold text-on-bright! hover:underline", className)}
      onClick={(event) => event.stopPropagation()}
    >
      {children}
    </Link>
  );
}
