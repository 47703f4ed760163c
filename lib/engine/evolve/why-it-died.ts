import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Decision } from "@/lib/engine/gate/evidence";
import type { Brief } from "@/lib/engine/propose/brief";
import { withoutCalls } from "@/lib/engine/propose/without-call";
/** The gate's reason for a rejection, for the next round's writer, who must not read what it quotes. */
export function whyItDied({ killedBy, reason }: Decision, brief: Brief, calls: CheckedCall[]): string {
  const killer = calls.find(({ call }) => call.id === killedBy?.callId);
  const said = [...brief.instances.slice(0, 3).map(({ call }) => call), ...(killer ? [killer.call] : [])];
  const masked = withoutCalls(brief.agent, said, [killedBy?.caller ?? "", ...(killedBy?.followUps ?? [])]);
  const account = `The replay said: ${masked(reason)}`;
  if (!killedBy) return account;
  if (killedBy.kind === "failing") return `The failing turn still went wrong. ${account}`;
  const node = killer?.findings[killedBy.turn]?.speakingNode;
  const what = killedBy.kind === "fixed" ? "undid an earlier fix" : "made another turn worse";
  return `It ${what}${node && killedBy.kind !== "probe" ? `, on the node ${node}` : ""}. ${account}`;
}
