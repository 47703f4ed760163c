import Image from "next/image";
import type { ReactNode } from "react";

/** The frame of the pages that need no session. */
export function Entrance({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-sm flex-col justify-center gap-5 px-4 pt-8 pb-24">
      <Image src="/icon.svg" alt="" width={32} height={32} unoptimized />
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      {children}
    </main>
  );
}
