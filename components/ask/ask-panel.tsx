import { SendHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { askAction, followUpAction } from "@/app/actions/ask";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/fields";
import { Problem } from "@/components/ui/notice";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";
import type { AskView, ConversationView } from "@/lib/features/ask/ask-view";
import { Conversation } from "./conversation";

export const isAnswering = ({ conversation }: AskView): boolean => conversation?.job?.active ?? false;

export type Question = { callId: number; text: string };

type Props = {
  agentId: string;
  conversation: ConversationView | null;
  /** For a new conversation: the patch to ask beside the live version, and a first question to offer. */
  candidateId: string | null;
  question?: Question;
};

export function AskPanel({ agentId, conversation, candidateId, question }: Props): ReactNode {
  const address = useAddress();
  const designs = useCan("design");
  const field = useRef<HTMLInputElement>(null);
  const [line, setLine] = useState((!conversation && question?.text) || "");
  const begin = useAction(askAction, (ask) => {
    setLine("");
    address.set({ ask });
  });
  const followUp = useAction(followUpAction, () => setLine(""));
  const pending = begin.pending || followUp.pending;
  const waits = conversation?.job?.active ?? false;
  useEffect(() => field.current?.select(), []);

  function send(): void {
    if (conversation) followUp.run({ agentId, askId: conversation.id, line });
    else begin.run({ agentId, candidateId, callId: question?.callId, line });
  }
  return (
    <>
      {conversation && <Conversation agentId={agentId} conversation={conversation} />}
      {designs && (
        <form className="space-y-2" action={send}>
          <Labelled
            label={conversation ? "Follow up" : "Ask as a caller would"}
            hint="Nothing real is called: lookups search the documents, and tools give their saved tool answers."
          >
            {(control) => (
              <div className="flex items-center gap-2">
                <input
                  {...control}
                  ref={field}
                  autoComplete="off"
                  maxLength={MAX_LINE_LENGTH}
                  value={line}
                  onChange={({ target }) => setLine(target.value)}
                />
                <Button type="submit" look="primary" disabled={waits || line.trim() === ""} pending={pending}>
                  <SendHorizontal /> Send
                </Button>
              </div>
            )}
          </Labelled>
          <Problem error={conversation ? followUp.error : begin.error} />
        </form>
      )}
    </>
  );
}
