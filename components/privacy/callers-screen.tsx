"use client";

import type { ReactNode } from "react";
import { CallPanel } from "@/components/calls/call-panel";
import { FoundCalls } from "@/components/calls/found-calls";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { LoadProblem, Notice } from "@/components/ui/notice";
import { SearchBox } from "@/components/ui/search-box";
import { counted } from "@/lib/base/wording";
import type { ViewData } from "@/lib/server/features";
import { ChosenCalls } from "./chosen-calls";

/** More than one caller has, so that their calls are all found without a click. */
const AT_A_TIME = 500;

export function CallersScreen({ initial }: { initial: ViewData<"callers"> }): ReactNode {
  const view = useView("callers", {}, { initial });
  const search = useAddress().get("search")?.trim();
  return (
    <Section
      title="One caller's calls"
      about="Finds a phone number or a name in the calls of all your agents, whether it came with the call or was said in it."
    >
      <LoadProblem of={view} />
      {view.data.unread > 0 && (
        <Notice tone="warn">
          After an update, {counted(view.data.unread, "call has", "calls have")} yet to be made searchable by caller.
          Search again once this notice is gone.
        </Notice>
      )}
      <div className="flex">
        <SearchBox label="Number or name" />
      </div>
      {search && (
        <FoundCalls key={search} view="callerSearch" asked={{ search }} atATime={AT_A_TIME}>
          {(rows, searching) => <ChosenCalls rows={rows} searching={searching} />}
        </FoundCalls>
      )}
      <CallPanel />
    </Section>
  );
}
