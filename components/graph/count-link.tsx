import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";

/** A number on the canvas that opens its calls, and not the node under it. */
export function CountLink({
  of,
  className,
  children,
}: {
  of: CallCount;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Link
      href={of.href}
      prefetch={false}
      className={clsx("nopan hover:underline", className)}
      onClick={(event) => event.stopPropagation()}
    >
      {children}
    </Link>
  );
}
