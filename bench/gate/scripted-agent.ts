import type { ChatModel, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { guessTokens } from "@/lib/engine/models/cost";
import type { Usage } from "@/lib/engine/models/estimate";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { answerOf, GOODBYE, pick, type Version, type World, WRONG_NODE } from "./world";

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
  const goTo = (name: string, input = {}): ChatReply => ({
    text: "",
    calls: [
      {
        id: `call_${Math.floor(random() * 1e9)}`,
        type: "function",
        function: { name, arguments: JSON.stringify(input) },
      },
    ],
  });

  if (node === "end") return say("Goodbye.");
  if (said.at(-1) === GOODBYE) return goTo("end");
  const item = said
    .flatMap((line) => line.match(/\w+/g) ?? [])
    .flatMap((word) => items.get(word) ?? [])
    .at(-1);
  if (!item) return say("Hello!");
  const isRight = random() < item.passRate[version];
  const onward = tools.map((tool) => tool.function.name).find((name) => name !== LOOKUP_FUNCTION);
  if (onward?.startsWith("hop")) return goTo(onward);
  // A routing patch changes where questions go, and a node is only wrong about another node's items.
  const wrongNode = item.node === WRONG_NODE ? "bravo" : WRONG_NODE;
  if (onward !== "end") return goTo(isRight || setting.patch !== "route" ? item.node : wrongNode);
  const hasLookedUp = JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "user"))).includes(
    LOOKUP_FUNCTION,
  );
  if (setting.lookup && !hasLookedUp)
    return goTo(LOOKUP_FUNCTION, { query: pick([item.name, item.name, `${item.name} price`], setting, random) });
  return say(answerOf(item, setting.patch === "route" ? node === item.node : isRight, setting, random));
}

/** The scripted agent as a model that keeps count of what it is asked. */
export function scriptedModel(world: World, random: () => number, concurrency = 1): ChatModel & { used: Usage } {
  const used = { requests: 0, inputTokens: 0, outputTokens: 0 };
  return {
    name: "scripted",
    concurrency,
    used,
    async complete(request) {
      const others = Array.from({ length: world.setting.n ? (request.n ?? 1) - 1 : 0 }, () =>
        scriptedReply(world, request, random),
      );
      const reply = { ...scriptedReply(world, request, random), ...(others.length > 0 && { others }) };
      const { inputTokens, outputTokens } = guessTokens(request, reply);
      used.requests += 1;
      used.inputTokens += inputTokens;
      used.outputTokens += outputTokens;
      return reply;
    },
  };
}
