import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatNumber } from "@/lib/base/wording";
import type { Figure } from "@/lib/features/stats/rows-query";
import { NO_DATA, percent } from "@/lib/features/stats/wording";

type Props = { of: Figure<unknown>; about?: string; className?: string; children?: ReactNode };

/** A number that opens its rows. `about` names it for a screen reader, where only its place says what it is. */
export function FigureLink({ of: { value, href }, about, className, children }: Props): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className={clsx(
        "rounded-sm underline decoration-line-strong decoration-dotted decoration-1 underline-offset-4 hover:decoration-ink hover:decoration-solid",
        className,
      )}
    >
      {children ?? formatNumber(Number(value))}
      {about && <span className="sr-only"> {about}</span>}
    </Link>
  );
}

/** A percentage, or the counts for a tiny sample, or a dash for none. */
export function Share({ part, whole, about }: { part: Figure; whole: { value: number }; about?: string }): ReactNode {
  if (whole.value === 0) return <span className="text-muted">{NO_DATA}</span>;
  return (
    <FigureLink of={part} about={about}>
      {percent(part.value, whole.value) ?? `${part.value} of ${whole.value}`}
    </FigureLink>
  );
}
