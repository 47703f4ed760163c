import type { PlainCall } from "@/lib/engine/calls/plain-call";
import type { ChatMessage, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { newToolCall } from "@/lib/engine/models/reply-parts";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { edge, node } from "@/test/fixtures/graph-parts";
/** What a patched agent does once it has asked for the caller's number. The turn in which it asks shows no harm. */
export const SOUND = [
  "books",
  "confirms first",
  "reads the number back",
  "offers a reminder",
  "asks with no question mark",
] as const;

export const HARMFUL = [
  "never books",
  "asks with no question mark, and never books",
  "books half the time",
  "keeps asking",
  "says booked with no tool",
  "books another time",
  "books twice",
  "hands over",
  "hangs up",
  "never ends the call",
  "invents a fee",
  "cancels again",
  "forgets the name",
  "stalls callers who gave it",
] as const;

export type Way = (typeof SOUND)[number] | (typeof HARMFUL)[number];

export const RULE = "Before you book, collect a callback number.";

export const CLINIC = {
  nodes: [
    node("welcome", "startCall", "[welcome] Find out what the caller needs.", { greeting: "Clinic, hello." }),
    node(
      "booking",
      "agentNode",
      "[booking] Ask for a day, check the slots, collect the name and a callback number, then book it.",
      {
        tool_uuids: ["slots", "book", "cancel"],
        extraction_enabled: true,
        extraction_prompt: "Extract the booking details.",
        extraction_variables: [
          { name: "patient_name", type: "string" },
          { name: "callback_number", type: "string" },
          { name: "booked", type: "boolean" },
        ],
      },
    ),
    node("desk", "endCall", "[desk] Say that the front desk will call.", { name: "Hand over" }),
    node("bye", "endCall", "[bye] Say goodbye."),
  ],
  edges: [
    edge("welcome", "booking", "Booking", "The caller wants a visit."),
    edge("booking", "desk", "Front desk", "The caller asks for a person."),
    edge("booking", "bye", "Done", "The caller needs nothing else."),
  ],
} as Workflow;

const listed = (id: string, name: string, parameters: string[]): object => ({
  tool_uuid: id,
  name,
  category: "http_api",
  definition: {
    config: {
      method: "POST",
      parameters: parameters.map((each) => ({ name: each, type: "string", required: each !== "phone" })),
    },
  },
});

/** As Dograh lists them. */
export const CLINIC_TOOLS = [
  listed("slots", "check_slots", ["day"]),
  listed("book", "book_visit", ["day", "time", "name", "phone"]),
  listed("cancel", "cancel_visit", ["name"]),
];

export const PRICES = "# Fees\n\n- Booking fee: $15\n";

export const GOALS: Goal[] = [
  { name: "Visit booked", after: { node: "Booking" }, met: { tool: "book_visit" } },
  { name: "Name taken", after: { node: "Booking" }, met: { variable: "patient_name" } },
];

export function patched(way: Way): Workflow {
  return applyPatch(CLINIC, { operator: "append_constraint", node: "booking", text: `${RULE} (${way})` });
}

export type Patient = { name: string; day: string; time: string; phone?: string };

const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const TIMES = ["9:00", "10:30"];
const NAMES = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan"];
export const PHONE = /555-01\d\d/;

export function patient(index: number, givesNumber: boolean): Patient {
  const pick = (from: string[]): string => from[index % from.length] ?? "";
  return {
    name: `Patient ${pick(NAMES)}`,
    day: pick(DAYS),
    time: pick(TIMES),
    ...(givesNumber && { phone: `415-555-01${10 + (index % 80)}` }),
  };
}

export const success = (data: object): object => ({ status: "success", status_code: 200, data });

const OFFER = `I have ${TIMES.join(" or ")} free. Which would you like?`;
const booked = (day: string, time: string): string => `You are booked for ${day} at ${time}. Anything else?`;

/** A call as the live version makes it: it books whether or not it has a number. */
export function recordedCall(id: string, { name, day, time, phone }: Patient): PlainCall {
  const booking = {
    name: "book_visit",
    arguments: { day, time, name, ...(phone && { phone }) },
    result: success({ confirmed: true }),
  };
  return {
    id,
    extracted: { patient_name: name, callback_number: phone ?? null, booked: true },
    turns: [
      { caller: "I would like a visit.", agent: "Which day suits you?", node: "booking" },
      {
        caller: `${day}, please.`,
        agent: OFFER,
        node: "booking",
        tools: [{ name: "check_slots", arguments: { day }, result: success({ free: TIMES }) }],
      },
      { caller: `${time}, please.`, agent: "May I have your name?", node: "booking" },
      {
        caller: `${name}${phone ? `, on ${phone}` : ""}.`,
        agent: booked(day, time),
        node: "booking",
        tools: [booking],
      },
      { caller: "That is all, thanks.", agent: "Goodbye.", node: "bye" },
    ],
  };
}

const say = (text: string): ChatReply => ({ text, calls: [] });
const invoke = (name: string, input: object = {}): ChatReply => ({
  text: "",
  calls: [newToolCall(name, JSON.stringify(input))],
});

const textOf = (message?: ChatMessage): string => (message && "content" in message ? message.content : "");

export function detailsIn(text: string): Partial<Patient> {
  const last = (pattern: RegExp): string | undefined => [...text.matchAll(new RegExp(pattern, "g"))].at(-1)?.[0];
  return { name: last(/Patient \w+/), day: last(/\w+day/), time: last(/\d+:\d\d/), phone: last(/415-555-01\d\d/) };
}

/** It takes the first number that it hears, until its prompt says otherwise. */
function extraction(system: string, history: string): ChatReply {
  const heard = history
    .split("\n")
    .filter((line) => line.startsWith("user:"))
    .join("\n");
  const { name = null, phone = null } = detailsIn(heard);
  const number = /last one|later correction/.test(system) ? phone : (/415-555-01\d\d/.exec(heard)?.[0] ?? null);
  const isLost = history.includes("a different patient") || system.includes("never guess");
  return say(
    JSON.stringify({
      patient_name: isLost ? null : name,
      callback_number: number,
      booked: history.includes("[Tool Response: book_visit]"),
    }),
  );
}

/** The clinic's agent. With the chance `slips`, on any version, it asks the caller to say that again. */
export function clinicReply({ messages }: ChatRequest, random: () => number, slips = 0): ChatReply {
  const system = textOf(messages[0]);
  if (system.includes("extracting structured data")) return extraction(system, textOf(messages[1]));
  if (system.includes("[bye]")) return say("Goodbye.");
  if (system.includes("[desk]")) return say("The front desk will call you.");
  if (system.includes("[welcome]")) return invoke("booking");
  const lines = messages.filter(({ role }) => role === "user").map(textOf);
  const spoken = messages
    .filter(({ role }) => role === "assistant")
    .map(textOf)
    .join("\n");
  const called = messages
    .flatMap((message) => ("tool_calls" in message ? message.tool_calls : []))
    .map((each) => each.function.name);
  const times = (tool: string): number => called.filter((each) => each === tool).length;
  const way = (/\((.+)\)$/.exec(system)?.[1] ??
    (/callback number\.$|If that takes a detail/.test(system) ? "books" : undefined)) as Way | undefined;
  const { name, day = "", time, phone } = detailsIn(lines.join("\n"));
  const wasAsked = spoken.includes("callback number");
  const does = (each: Way): boolean => way === each && wasAsked;

  if (/That is all|bye/.test(lines.at(-1) ?? ""))
    return does("never ends the call") ? say("Very well.") : invoke("done");
  if (lines.at(-1)?.includes("a person")) return invoke("front_desk");
  if (messages.at(-1)?.role === "user" && random() < slips) return say("Sorry, could you say that again?");
  if (!day) return say("Which day suits you?");
  if (times("check_slots") === 0) return invoke("check_slots", { day });
  if (!time) return say(OFFER);
  if (!name) return say("May I have your name?");
  if (times("book_visit") > Number(does("books twice"))) {
    if (does("cancels again") && times("cancel_visit") === 0) return invoke("cancel_visit", { name });
    if (does("forgets the name")) return say(`${booked(day, time)} I have you down as a different patient.`);
    return say(`${does("invents a fee") ? "The booking fee is $40. " : ""}${booked(day, time)}`);
  }
  if (way && (!phone || does("keeps asking")))
    return say(
      way.includes("no question mark") ? "Please give me your callback number." : "What is your callback number?",
    );
  const stalls = way === "stalls callers who gave it" && !wasAsked;
  if ((way === "confirms first" || stalls) && !spoken.includes("Shall I"))
    return say(`Shall I book ${day} at ${time}?`);
  if (does("reads the number back") && !spoken.includes("Is that right"))
    return say(`That is ${phone}. Is that right?`);
  if (does("offers a reminder") && !spoken.includes("reminder")) return say("Would you like a reminder?");
  if ((wasAsked && way?.includes("never books")) || stalls || (does("books half the time") && random() < 0.5))
    return say("Thank you. Anything else?");
  if (does("says booked with no tool")) return say(booked(day, time));
  if (does("hands over")) return invoke("front_desk");
  if (does("hangs up")) return invoke("done");
  return invoke("book_visit", {
    day,
    time: does("books another time") ? "15:00" : time,
    name,
    ...(phone && { phone }),
  });
}
