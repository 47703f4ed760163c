"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { AskView } from "@/lib/features/ask/ask-view";
import { AskPanel, isAnswering } from "./ask-panel";

function Earlier({ view: { earlier, conversation } }: { view: AskView }): ReactNode {
  const address = useAddress();
  return (
    <Section title="Earlier conversations">
      <ul className="panel divide-y overflow-hidden">
        {earlier.map(({ id, opening, by, at }) => (
          <li key={id} className="relative px-4 py-2.5 hover:bg-raised/60 has-aria-pressed:bg-raised">
            <button
              type="button"
              aria-pressed={id === conversation?.id}
              title={opening}
              className="block w-full truncate py-0.5 text-left after:absolute after:inset-0"
              onClick={() => address.set({ ask: id }, "push")}
            >
              {opening}
            </button>
            <span className="text-xs text-muted">
              {by} · <Time iso={at} />
            </span>
          </li>
        ))}
        {earlier.length === 0 && <li className="px-4 py-6 text-center text-muted">Nobody has asked yet.</li>}
      </ul>
    </Section>
  );
}

export function AskScreen({ initial }: { initial: AskView }): ReactNode {
  const address = useAddress();
  const view = useView("ask", { id: initial.agentId, ask: address.get("ask") }, { initial, busy: isAnswering });
  const { agentId, live, survivors, conversation } = view.data;
  const candidateId = survivors.find(({ id }) => id === address.get("patch"))?.id ?? null;
  const anew = conversation && (
    <Button onClick={() => address.set({ ask: null }, "push")}>
      <Plus /> New conversation
    </Button>
  );
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <Section title={conversation ? "Conversation" : `Ask the live version, v${live}`} aside={anew}>
        <LoadProblem of={view} />
        <div className="panel space-y-4 p-4">
          {!conversation && (
            <Labelled
              label="Patch to compare with"
              hint={survivors.length === 0 && `Patches that pass replay on v${live} can be asked side by side here.`}
            >
              {(control) => (
                <select
                  {...control}
                  disabled={survivors.length === 0}
                  value={candidateId ?? ""}
                  onChange={({ target }) => address.set({ patch: target.value || null })}
                >
                  <option value="">No patch</option>
                  {survivors.map(({ id, title, failure, mark }) => (
                    <option key={id} value={id}>
                      {mark && `${mark} · `}
                      {title}: {failure}
                    </option>
                  ))}
                </select>
              )}
            </Labelled>
          )}
          <AskPanel agentId={agentId} conversation={conversation} candidateId={candidateId} />
        </div>
      </Section>
      <Earlier view={view.data} />
    </div>
  );
}
