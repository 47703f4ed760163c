import type { ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { answerOf, GOODBYE, type Version, type World, WRONG_NODE } from "./world";

/** Plays the agent of a world. It knows its version from the mark that the patch left in the request. */
export function scriptedReply(
  { items, setting }: World,
  { messages, tools = [] }: ChatRequest,
  random: () => number,
): ChatReply {
  const textOf = (role: string): string[] =>
    messages.flatMap((message) => (message.role === role && "content" in message ? message.content : []));
  const [system = ""] = textOf("system");
  const seen = `${system} ${tools.map((tool) => tool.function.description).join(" ")}`;
  const version = (/<(\w+)>/.exec(seen)?.[1] ?? "live") as Version;
  const node = /\[(\w+)\]/.exec(system)?.[1] ?? "";
  const said = textOf("user");
  const say = (text: string): ChatReply => ({ text, calls: [] });
  const goTo = (name: string): ChatReply => ({
    text: "",
    calls: [{ id: `call_${messages.length}`, type: "function", function: { name, arguments: "{}" } }],
  });

  if (node === "end") return say("Goodbye.");
  if (said.at(-1) === GOODBYE) return goTo("end");
  const item = items.get(/is the (\w+)\?/.exec(said.findLast((line) => line.includes("is the")) ?? "")?.[1] ?? "");
  if (!item) return say("Hello!");
  const isRight = random() < item.passRate[version];
  const [onward] = tools.map((tool) => tool.function.name);
  if (onward?.startsWith("hop")) return goTo(onward);
  // A routing patch changes where questions go, and a node is only wrong about another node's items.
  const wrongNode = item.node === WRONG_NODE ? "bravo" : WRONG_NODE;
  if (onward !== "end") return goTo(isRight || setting.patch !== "route" ? item.node : wrongNode);
  return say(answerOf(item, setting.patch === "route" ? node === item.node : isRight));
}
