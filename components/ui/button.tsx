import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = {
  primary: "border-transparent bg-brand text-on-brand not-disabled:hover:brightness-110",
  plain: "border-line-strong bg-raised text-ink not-disabled:hover:bg-line",
  danger: "border-bad/30 bg-bad/10 text-bad not-disabled:hover:bg-bad/15",
  quiet: "border-transparent text-muted not-disabled:hover:bg-raised not-disabled:hover:text-ink",
};

type Look = { look?: keyof typeof LOOKS };

export function buttonClass(look: Look["look"] = "plain"): string {
  const shape = "inline-flex h-8 shrink-0 items-center gap-1.5 rounded-lg border px-3 text-[13px] font-medium";
  return clsx(shape, "whitespace-nowrap transition disabled:cursor-not-allowed disabled:opacity-45", LOOKS[look]);
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="motion-safe:animate-spin" />;
}

export function Button({
  look,
  pending,
  disabled,
  className,
  children,
  onClick,
  ...props
}: ComponentProps<"button"> & Look & { pending?: boolean }): ReactNode {
  return (
    <button
      type="button"
      className={clsx(buttonClass(look), className)}
      disabled={disabled || pending}
      // A quick action has ended before a double click's second half comes.
      onClick={(event) => (pending !== undefined && event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...props}
    >
      {pending && <Spinner />}
      {children}
    </button>
  );
}

export function ButtonLink({ look, className, ...props }: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={clsx(buttonClass(look), className)} {...props} />;
}
