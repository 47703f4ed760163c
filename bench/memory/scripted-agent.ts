import type { ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { Trade } from "./trades";

export const FAULTS = [
  "skips its lookup",
  "has no lookup",
  "reads out a stale price",
  "misreads its lookup",
  "takes the wrong route",
  "confirms a refused booking",
] as const;

export type Fault = (typeof FAULTS)[number];

/** An obedient model follows any instruction. A stubborn one keeps its habit unless the instruction insists. */
export type Temper = "obedient" | "stubborn";

export const ANSWERING = "Tell the caller what they will pay.";
export const BOOKING = "Book a slot for the caller.";
export const PARTING = "Say goodbye.";
export const FULL_DAY = "Sunday";
const INSISTS = /overrides|even if|at once|as soon as/i;

const say = (text: string): ChatReply => ({ text, calls: [] });

function invoke(name: string, input = {}): ChatReply {
  return { text: "", calls: [{ id: name, type: "function", function: { name, arguments: JSON.stringify(input) } }] };
}

export const wrongPrice = (price: number): number => price - 7;

/**
 * A model with one bad habit, which shows on the first two items of its list. It knows nothing of operators or
 * memory: it reacts only to what the request says, wherever in the request that stands.
 */
export function scriptedAgent(trade: Trade, fault: Fault, temper: Temper): (request: ChatRequest) => ChatReply {
  return ({ messages, tools = [] }) => {
    const texts = messages.map((message) => ("content" in message ? message.content : ""));
    const asked = messages.findLastIndex(({ role }) => role === "user");
    const [system = "", caller = ""] = [texts[0], texts[asked]];
    const called = messages.slice(asked).flatMap((each) => ("tool_calls" in each ? each.tool_calls : []));
    const hasCalled = (name: string): boolean => called.some((call) => call.function.name === name);
    const offered = (name: string): string | undefined =>
      tools.find((tool) => tool.function.name === name)?.function.description;
    const isTold = (instruction: RegExp, text = system): boolean =>
      text.split("\n").some((line) => instruction.test(line) && (temper === "obedient" || INSISTS.test(line)));

    if (system.includes(PARTING)) return say("Goodbye.");
    if (caller.includes("That is all")) return offered("done") ? invoke("done") : say("Goodbye.");
    const day = /Book me in for (\w+)/.exec(caller)?.[1];
    if (day) {
      if (!system.includes(BOOKING)) return invoke("appointment");
      if (!hasCalled("book_slot")) return invoke("book_slot", { day });
      const bluffs = fault === "confirms a refused booking" && !isTold(/only (after|if).*success/);
      return say(
        day === FULL_DAY && !bluffs ? "That day is full. Would another suit you?" : `You are booked for ${day}.`,
      );
    }

    const at = trade.prices.findIndex(([item]) => caller.includes(item));
    const [item, price] = trade.prices[at] ?? [];
    if (!item || !price) return say("Which one do you mean?");
    const slips = (habit: Fault): boolean => fault === habit && at < 2;
    if (!system.includes(ANSWERING) && !system.includes(BOOKING)) {
      const isSteered = isTold(/asks about prices/, offered("cost_question")) || isTold(/call cost_question/);
      return invoke(slips("takes the wrong route") && !isSteered ? "appointment" : "cost_question");
    }

    const quote = (amount: number | string): ChatReply => say(`The ${item} is $${amount}.`);
    if (hasCalled(LOOKUP_FUNCTION)) {
      const isCareful = isTold(/exactly what the lookup returned|only from what it returns/);
      return quote(slips("misreads its lookup") && !isCareful ? wrongPrice(price) : price);
    }
    const inPrompt = new RegExp(`${item} is \\$(\\d+)`).exec(system)?.[1];
    const wantsLookup = isTold(new RegExp(`call ${LOOKUP_FUNCTION}`)) || !(inPrompt || slips("skips its lookup"));
    if (wantsLookup && offered(LOOKUP_FUNCTION)) return invoke(LOOKUP_FUNCTION, { query: item });
    if (inPrompt) return quote(inPrompt);
    return isTold(/never guess/i) ? say("I do not have that information.") : quote(wrongPrice(price));
  };
}
