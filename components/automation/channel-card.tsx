import { CircleAlert, CircleCheck, Hourglass, Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import { chooseClientsAction, muteTopicsAction, removeChannelAction, testChannelAction } from "@/app/actions/alerts";
import { useAction } from "@/components/data/use-action";
import { Badge, type Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { ChannelRow, Delivery } from "@/lib/features/alerts/alerts-view";
import { TOPIC_TITLES, TOPICS, type Topic, titleOfTopic } from "@/lib/features/alerts/topics";
import { CheckList } from "./check-list";
import { ClientPicker } from "./client-picker";

const STATUSES: Record<Delivery["status"], Status> = {
  sent: { label: "Sent", tone: "good", icon: CircleCheck },
  waiting: { label: "Waiting", tone: "warn", icon: Hourglass },
  failed: { label: "Not sent", tone: "bad", icon: CircleAlert },
};

const otherThan = (topics: Topic[]): Topic[] => TOPICS.filter((topic) => !topics.includes(topic));

function DeliveryRow({ topic, text, at, status, problem }: Delivery): ReactNode {
  return (
    <li className="flex items-start gap-3 px-4 py-2.5 text-[13px]">
      <span className="w-20 shrink-0">
        <Badge {...STATUSES[status]} />
      </span>
      <div className="min-w-0 flex-1">
        <p className="line-clamp-2 text-muted">
          <span className="font-medium text-ink">{titleOfTopic(topic)}.</span> {text}
        </p>
        {problem && <p className="text-bad">{problem}</p>}
      </div>
      <span className="text-muted">
        <Time iso={at} />
      </span>
    </li>
  );
}

type Props = { channel: ChannelRow; clients: string[] };

function ClientsDialog({ channel, clients, onClose }: Props & { onClose(): void }): ReactNode {
  const [heard, setHeard] = useState(channel.clients);
  const save = useAction(chooseClientsAction, onClose);
  return (
    <Dialog title={`Whose agents ${channel.name} hears of`} onClose={onClose}>
      <ClientPicker clients={clients} value={heard} onChange={setHeard} />
      <Problem error={save.error} />
      <DialogButtons onCancel={onClose}>
        <Button
          look="primary"
          pending={save.pending}
          onClick={() => save.run({ channelId: channel.id, clients: heard })}
        >
          Save
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function ChannelCard({ channel, clients }: Props): ReactNode {
  const { id: channelId, kind, name, host, muted, recent } = channel;
  const [isChoosing, setChoosing] = useState(false);
  const [isRemoving, setRemoving] = useState(false);
  const [chosen, setChosen] = useState<Topic[]>([]);
  const [test, mute, remove] = [
    useAction(testChannelAction),
    useAction(muteTopicsAction),
    useAction(removeChannelAction),
  ];
  function choose(wanted: Topic[]): void {
    setChosen(wanted);
    mute.run({ channelId, muted: otherThan(wanted) });
  }
  return (
    <article aria-label={name} className="panel divide-y">
      <div className="space-y-3 p-4">
        <div className="flex flex-wrap items-center gap-2">
          <div className="min-w-0 flex-1 basis-48">
            <h3 className="font-medium">{name}</h3>
            <p className="text-[13px] text-muted">
              {kind === "slack" ? "Slack" : "Signed webhook"} · {host} · {channel.clients?.join(", ") ?? "All agents"}
            </p>
          </div>
          {clients.length > 0 && <Button onClick={() => setChoosing(true)}>Choose clients</Button>}
          <Button pending={test.pending} onClick={() => test.run({ channelId })}>
            <Send /> Send a test
          </Button>
          <Button look="quiet" onClick={() => setRemoving(true)}>
            Remove
          </Button>
        </div>
        <CheckList
          label={`What ${name} is sent`}
          titles={TOPIC_TITLES}
          checked={mute.pending ? chosen : otherThan(muted)}
          onChange={choose}
        />
        <Problem error={test.error ?? mute.error} />
      </div>
      {recent.length > 0 && (
        <ul aria-label="Latest alerts" className="divide-y">
          {recent.map((delivery) => (
            <DeliveryRow key={delivery.id} {...delivery} />
          ))}
        </ul>
      )}
      {isChoosing && <ClientsDialog channel={channel} clients={clients} onClose={() => setChoosing(false)} />}
      {isRemoving && (
        <Dialog title={`Remove ${name}?`} onClose={() => setRemoving(false)}>
          <p className="text-muted">Its address is forgotten, and alerts that wait for it are dropped.</p>
          <Problem error={remove.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => setRemoving(false)}>Cancel</Button>
            <Button look="danger" pending={remove.pending} onClick={() => remove.run({ channelId })}>
              Remove channel
            </Button>
          </div>
        </Dialog>
      )}
    </article>
  );
}
