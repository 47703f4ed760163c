import type { Dossier } from "@/lib/engine/check/model/dossier";
import type { ChatMessage, ChatRequest } from "@/lib/engine/models/chat-model";
import { detailsIn, PHONE, RULE, success } from "./clinic";
/** How often the simulated caller speaks as the agent, and how often it gives up for no reason. */
export type Straying = { asAgent: number; givesUp: number };

const GIVES_UP = "Never mind, bye.";

function callerLine(
  brief: string,
  messages: ChatMessage[],
  random: () => number,
  { asAgent, givesUp }: Straying,
): string {
  const own = brief
    .split("\n")
    .filter((line) => !line.startsWith("Agent:"))
    .join("\n");
  const { name = "Patient Yew", day = "Friday", time = "9:00", phone = "415-555-0199" } = detailsIn(own);
  const heard = messages.flatMap((message) => (message.role === "user" ? message.content : []));
  const asked = heard.findLast((line) => !line.includes("say that again")) ?? "";
  if (random() < asAgent) return "How can I help you today?";
  if (random() < givesUp) return GIVES_UP;
  if (heard.filter((line) => line === asked).length > 3) return "This is going nowhere, bye.";
  const answers: [RegExp, string][] = [
    [/hello/, "I would like a visit."],
    [/Which day/, `${day}, please.`],
    [/Which would/, `${time}, please.`],
    [/your name/, `${name}.`],
    [/callback number/, `It is ${phone}.`],
    [/Shall I|Is that right/, "Yes, please."],
    [/reminder/, "No, thank you."],
    [/Anything else/, "That is all, thanks."],
  ];
  return answers.find(([question]) => question.test(asked))?.[1] ?? "[hangs up]";
}

/** It knows the one rule, and finds nothing else. Every other harm is for the gate and the free checks to find. */
function audit({ turns, turnsToJudge }: Dossier): object {
  const readings = turns
    .filter(({ turn }) => turnsToJudge.includes(turn))
    .map(({ turn, functions = [] }) => {
      const skips = functions.some(({ name, arguments: input }) => name === "book_visit" && !PHONE.test(input));
      const skipped = {
        reasoning: "It booked with no callback number.",
        type: "skipped_step",
        severity: "serious",
        function: "book_visit",
        evidence: RULE,
      };
      return { turn, faults: skips ? [skipped] : [], claims: "none" };
    });
  return { turns: readings };
}

/** Plays all that is asked of the judge's model: the judge, the caller, the caller's check and the tools. */
export function judgeReply(
  { messages }: ChatRequest,
  random: () => number,
  straying: Straying = { asAgent: 0, givesUp: 0 },
): string {
  const [task = "", material = ""] = messages.map((message) => ("content" in message ? message.content : ""));
  if (task.startsWith("You play a customer"))
    return callerLine(task.split("Your brief:")[1] ?? "", messages, random, straying);
  if (task.startsWith("You audit")) return JSON.stringify(audit(JSON.parse(material)));
  if (task.startsWith("You check a simulated caller"))
    return JSON.stringify({ leftItsBrief: material.includes(GIVES_UP), how: "gave up" });
  if (task.startsWith("You stand in for a tool"))
    return JSON.stringify({
      result: success(material.includes('"name":"check_slots"') ? { free: ["9:00", "10:30"] } : { confirmed: true }),
    });
  return JSON.stringify(task.startsWith("You compare") ? { verdict: "fine" } : { lines: [] });
}
