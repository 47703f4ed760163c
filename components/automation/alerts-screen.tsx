"use client";

import { Bell, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import type { ViewData } from "@/lib/server/features";
import { AddChannelDialog } from "./add-channel-dialog";
import { ChannelCard } from "./channel-card";

export function AlertsScreen({ initial }: { initial: ViewData<"alerts"> }): ReactNode {
  const view = useView("alerts", {}, { initial });
  const [isAdding, setAdding] = useState(false);
  const { channels, clients, linksTo } = view.data;
  const add = (
    <Button look="primary" onClick={() => setAdding(true)}>
      <Plus /> Add a channel
    </Button>
  );
  return (
    <Section
      title="Alert channels"
      about="A channel gets alerts about all agents, or only about some clients' agents. It never gets a caller's words."
      aside={add}
    >
      <LoadProblem of={view} />
      {channels.length === 0 && (
        <Empty icon={Bell} title="Nobody is alerted yet">
          Add Slack or a webhook to hear of repairs that await review, releases and regressions.
        </Empty>
      )}
      {channels.map((channel) => (
        <ChannelCard key={channel.id} channel={channel} clients={clients} />
      ))}
      <p className="text-[13px] text-muted">
        Alerts link to {linksTo}. Set <code>REGRAFT_URL</code> if people reach Regraft at another address.
      </p>
      {isAdding && <AddChannelDialog clients={clients} onClose={() => setAdding(false)} />}
    </Section>
  );
}
