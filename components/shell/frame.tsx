import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import type { Person } from "@/lib/base/permissions";
import { pageView } from "@/lib/server/request";
import { PersonProvider } from "./person";
import { Sidebar } from "./sidebar";

/** What surrounds every page of someone who is signed in. */
export async function Frame({ person, children }: { person: Person; children: ReactNode }): Promise<ReactNode> {
  return (
    <PersonProvider person={person}>
      <a href="#content" className={`${buttonClass("primary")} fixed top-2 left-2 z-50 not-focus:-translate-y-16`}>
        Skip to the content
      </a>
      <Sidebar person={person} initial={await pageView("sidebar")} />
      <div className="md:pl-48">
        <main
          id="content"
          tabIndex={-1}
          className="mx-auto flex max-w-[1600px] flex-col gap-4 px-4 pt-5 pb-6 outline-none md:min-h-dvh md:px-6"
        >
          {children}
        </main>
      </div>
    </PersonProvider>
  );
}
