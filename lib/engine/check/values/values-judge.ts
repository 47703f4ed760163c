import { required } from "@/lib/base/invariant";
import { type Call, speakingNodeOf, type Turn } from "@/lib/engine/calls/call";
import { fault, type Span, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { contentWords } from "@/lib/engine/knowledge/words";
import { mentionsOf, sentenceAround } from "@/lib/engine/values/mentions";
import { findNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { withAgreedPrice } from "./agreement";
import { checkClaims } from "./check-claims";
import { claimsOf } from "./claims";
import { conversationsOf } from "./conversation";
import { evidenceFrom } from "./evidence";
import { isReadable } from "./language";
import { indexFacts, isNameIn } from "./listed/fact-index";
import { type Checked, NO_CLAIM, UNSURE } from "./standing";
import { unchecked, verdictOn } from "./turn-verdict";

/** One verdict for each of `turns`. `found` is verified text from another source, which counts where the knowledge is silent. */
export type ValuesJudge = (call: Call, turns: number[], found?: Passage[]) => Verdict[];

/** No spoken reply holds more. */
const MAX_VALUES = 100;

const undecided = (turn: Turn, reasoning: string): Verdict =>
  withFindings(unchecked(turn), [fault({ level: "doubt", reasoning })]);

/** A prompt is no evidence, but a value that it gives for the same subject may well be true. */
function isInPrompt({ claim: { value } }: Checked, turn: Turn, workflow: Workflow): boolean {
  const speaker = speakingNodeOf(turn, value.text);
  const subject = new Set(contentWords(`${turn.caller ?? ""} ${turn.reply.replace(value.text, "")}`));
  const prompts = findNode(workflow, speaker) ? promptNodesOf(workflow, speaker) : [];
  return prompts.some(({ data: { prompt = "" } }) =>
    mentionsOf(value.text, prompt ?? "").some(({ start }) => {
      const sentence = sentenceAround(prompt ?? "", start);
      return contentWords(prompt?.slice(sentence.start, sentence.end) ?? "").some((word) => subject.has(word));
    }),
  );
}

/** Checks the values in a call's turns, with no model. */
export function createValuesJudge(knowledge: Knowledge, isUndocumented: boolean, workflow?: Workflow): ValuesJudge {
  const verified = indexFacts(
    knowledge.documents.flatMap(({ factRows }) => factRows),
    "knowledge",
  );
  const evidenceAt = evidenceFrom(knowledge, verified);
  const isListed = (word: string): boolean => isNameIn(verified, word);

  const judgeTurns: ValuesJudge = (call, turns, found = []) => {
    const conversationAt = conversationsOf(call);
    return turns.map((at) => {
      const turn = required(call.turns[at], "the turn to judge");
      if (!isReadable(turn.reply, turn.caller ?? "", isListed))
        return undecided(turn, "Values are only read in English, and the reply is in another language.");
      const conversation = conversationAt(at);
      if (conversation.agent(0).values.length > MAX_VALUES)
        return undecided(turn, `The reply holds more than ${MAX_VALUES} values.`);
      const claims = claimsOf(conversation.agent(0), turn.caller ?? "");
      const agreed = claims.length === 0 && withAgreedPrice(call, at);
      const [implied] = agreed ? (judgeTurns(agreed.call, [at], found)[0]?.findings ?? []) : [];
      if (agreed && implied?.truth) {
        const reasoning = `The reply agrees with the caller's price, and the true one is ${implied.truth}.`;
        return withFindings(unchecked(turn), [{ ...implied, span: agreed.span, reasoning }]);
      }
      if (claims.length === 0) return verdictOn(turn, []);
      const evidence = evidenceAt(call, at, found);
      const checked = checkClaims(claims, conversation, evidence).map((each): Checked => {
        const { claim, standing } = each;
        if (standing.status === "wrong" && standing.truth === null && workflow && isInPrompt(each, turn, workflow))
          return { claim, standing: UNSURE };
        // With nothing at all to check against, only a price or a contact is worth a doubt.
        const isSideRemark =
          isUndocumented &&
          evidence.fields().length === 0 &&
          !["amount", "percentage", "phone", "address"].includes(claim.value.kind);
        return standing.status === "unsure" && (isSideRemark || claim.guessed) ? { claim, standing: NO_CLAIM } : each;
      });
      return verdictOn(turn, checked);
    });
  };
  // An opening that gives the name at the head of a document only says who is speaking.
  const names = knowledge.documents.map(({ factRows }) => factRows[0]?.at(0)[0]?.section[0]?.toLowerCase());
  const isOwnName = ({ text }: Span): boolean => names.includes(text.replace(/[.!]+$/, "").toLowerCase());
  return (call, turns, found) =>
    judgeTurns(call, turns, found).map((verdict, index) =>
      turns[index] === 0 && call.turns[0]?.caller === null
        ? { ...verdict, unchecked: verdict.unchecked.filter((span) => !isOwnName(span)) }
        : verdict,
    );
}
