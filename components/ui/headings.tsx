import type { ReactNode } from "react";

type Props = { title: string; children?: ReactNode };

export function PageHeader({
  title,
  above,
  beside,
  children,
}: Props & { above?: ReactNode; beside?: ReactNode }): ReactNode {
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-80">
        {above && <div className="mb-0.5 truncate text-[13px] text-muted">{above}</div>}
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
          {beside}
        </div>
      </div>
      {children}
    </header>
  );
}

export function Section({
  title,
  about,
  aside,
  children,
}: Props & { about?: ReactNode; aside?: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-2.5">
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className={about ? "min-w-0 flex-1 basis-64" : "min-w-0"}>
          <h2 className="text-[15px] font-semibold">{title}</h2>
          {about && <p className="mt-1 text-[13px] text-muted">{about}</p>}
        </div>
        {aside}
      </div>
      {children}
    </section>
  );
}
