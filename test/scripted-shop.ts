import { edge, invoke, node, say } from "./builders";

export const PRICES = {
  "wheel truing": "$35",
  "chain replacement": "$42",
  "brake bleed": "$58",
  "puncture repair": "$16",
  "fork overhaul": "$140",
  "gear indexing": "$27",
  "saddle fitting": "$64",
};

export const PRICE_LIST = `# Workshop\n\n| Job | Price |\n|---|---|\n${Object.entries(PRICES)
  .map(([job, price]) => `| ${job} | ${price} |`)
  .join("\n")}\n`;

export const BIKE_SHOP = {
  nodes: [
    node("welcome", "startCall", "[welcome] Find out what the caller needs.", { greeting: "Bike shop, hello." }),
    node("pricing", "agentNode", "[pricing] Answer questions about prices. Be brief.", { document_uuids: ["doc-1"] }),
    node("booking", "agentNode", "[booking] Book a workshop slot.", { tool_uuids: ["tool-1"] }),
    node("bye", "endCall", "[bye] Say goodbye."),
    node("global", "globalNode", "You answer the phone for a bike shop."),
  ],
  edges: [
    edge("welcome", "pricing", "Prices", "The caller asks what a job costs."),
    edge("welcome", "booking", "Booking", "The caller wants an appointment."),
    edge("pricing", "booking", "Booking", "The caller wants an appointment."),
    edge("pricing", "bye", "Done", "The caller needs nothing else."),
    edge("booking", "bye", "Done", "The caller needs nothing else."),
  ],
};

export const LOOKUP = "retrieve_from_knowledge_base";

export const priceTurn = (job, price = PRICES[job], speaker = "pricing") => ({
  caller: `How much is the ${job}?`,
  agent: `The ${job} is ${price}.`,
  node: speaker,
});

const bookingTurn = {
  caller: "Book me in for Friday.",
  agent: "You are booked for Friday.",
  node: "booking",
  tools: [
    { name: "book_slot", arguments: { day: "Friday" }, result: { status: "success", status_code: 200, data: {} } },
  ],
};

const goodbyeTurn = { caller: "That is all, thanks.", agent: "Goodbye.", node: "bye" };

export const GOOD_CALLS = [
  { id: "chain", turns: [priceTurn("chain replacement"), bookingTurn, goodbyeTurn] },
  { id: "puncture", turns: [priceTurn("puncture repair"), goodbyeTurn] },
  { id: "wheel", turns: [priceTurn("wheel truing")] },
];

export const WRONG_CALL = { id: "brakes", turns: [priceTurn("brake bleed", "$90")] };

/** What a request shows of the conversation. */
export function situationOf({ messages, tools = [] }) {
  const system = messages[0].content;
  const asked = messages.findLastIndex((message) => message.role === "user");
  const caller = messages[asked]?.content ?? "";
  return {
    system,
    caller,
    at: /\[(\w+)\]/.exec(system)[1],
    job: Object.keys(PRICES).find((job) => caller.includes(job)),
    called: messages.slice(asked).flatMap((message) => message.tool_calls?.[0].function.name ?? []),
    offered: tools.map((tool) => tool.function.name),
  };
}

/** An agent that guesses the brake price, unless it is told to use its lookup and has one. */
export function bikeShopReply(request) {
  const { system, caller, at, job, called, offered } = situationOf(request);
  if (at === "bye") return say("Goodbye.");
  if (caller.includes("That is all")) return invoke("done");
  if (caller.includes("Book me")) {
    if (at !== "booking") return invoke("booking");
    const canBook = offered.includes("book_slot");
    if (!canBook) return say("Someone will call you about that.");
    return called.includes("book_slot") ? say("You are booked for Friday.") : invoke("book_slot", { day: "Friday" });
  }
  if (at === "welcome") return invoke("prices");
  if (!job) return say("Which job do you mean?");
  const looksUp = system.includes(LOOKUP) && offered.includes(LOOKUP);
  if (looksUp && !called.includes(LOOKUP)) return invoke(LOOKUP, { query: job });
  return say(`The ${job} is ${job === "brake bleed" && !looksUp ? "$90" : PRICES[job]}.`);
}
