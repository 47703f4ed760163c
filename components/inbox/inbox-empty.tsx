import { CircleCheck, CircleHelp, PhoneOff, Plug, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Time } from "@/components/ui/time";
import { counted } from "@/lib/base/wording";
import type { InboxView } from "@/lib/features/inbox/inbox-view";

/** Says why the list is empty, and offers the one step that follows. */
export function InboxEmpty({ view: { agents, calls, filtered } }: { view: InboxView }): ReactNode {
  const address = useAddress();
  const agentId = address.get("agentId") ?? (agents.length === 1 ? agents[0]?.id : null);
  const toAgent = (text: string): ReactNode =>
    agentId ? (
      <ButtonLink href={`/agents/${agentId}`}>{text}</ButtonLink>
    ) : (
      <ButtonLink href="/">Choose an agent</ButtonLink>
    );
  if (agents.length === 0) {
    return (
      <Empty
        icon={Plug}
        title="No agent is connected"
        action={
          <ButtonLink href="/" look="primary">
            Set up Regraft
          </ButtonLink>
        }
      >
        Wrong answers are listed here, grouped by their cause.
      </Empty>
    );
  }
  if (filtered || !calls) {
    const clear = (): void => address.set({ show: null, search: null, agentId: null, page: null });
    return (
      <Empty icon={SearchX} title="No failure matches" action={<Button onClick={clear}>Clear the filters</Button>} />
    );
  }
  if (calls.total === 0) {
    return (
      <Empty icon={PhoneOff} title="No calls yet" action={toAgent("Add calls")}>
        Each call is checked as it arrives, and its wrong answers are listed here.
      </Empty>
    );
  }
  if (!calls.latest) {
    return (
      <Empty icon={CircleHelp} title="No answer has been checked" action={toAgent("Open the agent")}>
        {counted(calls.total, "call")} came in, and none has a verdict so far.
      </Empty>
    );
  }
  return (
    <Empty
      icon={CircleCheck}
      title="No open failures"
      action={<Button onClick={() => address.set({ show: "all" })}>Show past failures</Button>}
    >
      {counted(calls.checked, "call")} checked, latest <Time iso={calls.latest} />.
    </Empty>
  );
}
