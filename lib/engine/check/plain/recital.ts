import { pathOf, type Turn } from "@/lib/engine/calls/call";
import { type Fault, fault } from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";

/** So many words in a row are no coincidence. A shorter order counts when it is said whole. */
const WORDS = { run: 6, fewest: 4 };

/** What a prompt gives the agent to say: a quotation, or the rest of a line after "say:". */
const LINE_TO_SAY =
  /["“][^"“”]{1,600}["”]|(?<![\p{L}\d])['‘].{1,600}?['’](?![\p{L}\d])|(?<=\b(?:say|tell|ask|read|reply|respond)\b[^.:\n]{0,40}):\s*.*/giu;

// These two are matched against `plain` words.
/** Things that only a prompt speaks of. */
const BACKSTAGE =
  /\b(?:the caller(?! id)|each of your routes|(?:call|use|once|wait for) [a-z]+_\w+|call (?:the|its|a) (?:tool|function)|(?:tool|function) calls?|(?:its|the) tool (?:has answered|fails)|(?:no|the|every) lookup|verified source|(?:only what|step of) these instructions)\b/g;
/** Orders about what to say. "Bring a photo ID" and "Ask for Maria" may well be meant for the caller. */
const ORDER = new RegExp(
  `^(?:you (?:must|should) )?(?:always |only )?(?:${[
    "(?:never|not|do not|don t) (?:guess|estimate|say|state|answer|ask|mention|reveal|promise|quote|invent|make up|read out|hand over)",
    "(?:say|state|answer|reply|respond) (?:that|so|only|in|it|questions)",
    "(?:ask|tell|give|thank|greet|inform|offer|remind|help|transfer) the (?:customer|user|client)",
    "ask (?:which|what|whether)",
    "explain (?:how|that|what)",
    "(?:keep|hand) the call",
  ].join("|")})\\b`,
);
const SPEAKS_TO_THE_CALLER = /\b(?:your|us|our)\b/i;

/** An agent that recites often turns "you" into "I". */
const plain = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? []).map((word) => (word === "i" ? "you" : word)).join(" ");

/** A sentence from each place at which an order could begin. */
function openingsOf(sentence: string): string[] {
  const starts = [0, ...[...sentence.matchAll(/[,:;]/g)].map(({ index }) => index)];
  return starts.map((at) =>
    plain(sentence.slice(at, at + 200)).replace(/^(?:\d+ )?(?:(?:and|then|please|otherwise) )*/, ""),
  );
}

/** Words that give a prompt away wherever they are said, and words that do so as the start of a clause. */
type Giveaways = { runs: string[]; orders: string[] };

function runsIn(sentence: string): string[] {
  const text = plain(sentence);
  const words = text.split(" ");
  const length = Math.min(WORDS.run, words.length);
  if (length < WORDS.fewest || !text.match(BACKSTAGE)) return [];
  return words
    .slice(length - 1)
    .map((_, at) => words.slice(at, at + length).join(" "))
    .filter((run) => run.match(BACKSTAGE));
}

function ordersIn(sentence: string): string[] {
  return (SPEAKS_TO_THE_CALLER.test(sentence) ? [] : openingsOf(sentence))
    .filter((opening) => ORDER.test(opening))
    .map((opening) => opening.split(" ").slice(0, WORDS.run))
    .flatMap((words) => (words.length >= WORDS.fewest ? words.join(" ") : []));
}

const known = new WeakMap<WorkflowNode, Giveaways>();

function giveawaysOf(node: WorkflowNode): Giveaways {
  const found = known.get(node);
  if (found) return found;
  const sentences = sentencesOf((node.data.prompt ?? "").replace(LINE_TO_SAY, "\n")).map(({ text }) => text);
  const giveaways = { runs: sentences.flatMap(runsIn), orders: sentences.flatMap(ordersIn) };
  known.set(node, giveaways);
  return giveaways;
}

/** The first sentence in which a reply reads out an instruction of its prompts. Their facts and lines are there to be said. */
export function recitalFaults(turn: Turn, workflow: Workflow | undefined): Fault[] {
  if (!workflow) return [];
  const prompts = pathOf(turn)
    .flatMap((id) => (findNode(workflow, id) ? promptNodesOf(workflow, id) : []))
    .map(giveawaysOf);
  const [runs, orders] = [prompts.flatMap((each) => each.runs), prompts.flatMap((each) => each.orders)];
  const recited = sentencesOf(turn.reply).find(({ text }) => {
    const said = ` ${plain(text)} `;
    const has = (words: string): boolean => said.includes(` ${words} `);
    return (
      runs.some(has) || orders.some((order) => has(order) && openingsOf(text).some((each) => each.startsWith(order)))
    );
  });
  if (!recited) return [];
  const span = { ...recited, end: recited.start + recited.text.length };
  const reasoning = "The agent read an instruction of its prompt aloud.";
  return [fault({ level: "serious", failureType: "garbled_reply", span, reasoning })];
}
