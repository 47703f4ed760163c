import { wordsDecline } from "@/lib/engine/check/declining";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { isSmallTalk } from "./needs-model";

/** Speech-to-text often leaves the question mark out. */
const ASKS =
  /[?¿？؟]|(?:^|[.,!] |\b(?:and|so|hi|hello|um|uh) )(?:what|when|where|which|who|why|how|(?:do|does|did|is|are|can|could|will|would) (?:you|i|we|it|there|that|the|my|they))\b|\b(?:wondering|wonder|to know|tell me)\b/i;
/** "Yes" to one of these takes on a task, and states no fact. */
const REQUESTS =
  /\b(?:(?:can|could|would|will) you (?:please )?(?:help|check|look|hear|hold|repeat|book|tell|transfer|put)|(?:can|could|may) (?:I|we) (?:please )?(?:ask|book|make|schedule|speak|talk)|how are you|are you (?:still )?there)\b/i;
const YES_OR_NO =
  /^\W*(?:yes|yeah|yep|no(?! problem| worries)|nope|correct|that['’]s (?:right|correct)|(?:it|we|you|they|there) (?:is|are|do|does|can|will)(?:n?['’]t| not)?\W*$)(?!\w)/i;
const AGREES = /^\W*(?:sure|of course|absolutely|certainly|definitely)\W*$/i;
const ACKNOWLEDGES =
  /^\W*(?:let me|let['’]s|(?:I|we)(?:['’]ll| will|['’]d| would| can| just)* (?:be )?(?:happy|glad|check|look|find|see|help|need|understand|apologi[sz]e|hear)\b|I(?:['’]m| am) (?:so |very |really )?(?:sorry|afraid|happy|glad|here|doing|checking|looking)(?! (?:that )?(?:we|it|there|you)\b)|please|(?:just )?(?:one|a) (?:moment|second)|go ahead|noted|understood|got it|thanks?|(?:that['’]s a )?(?:good|great) question|unfortunately\W*$)/i;
const BETWEEN_CLAUSES = /[,;:](?!\d)| [–—-] |\b(?:but|however|although)\b/i;

/** Whether the reply states something in answer to a question. `valuesHold` leaves out the sentences with a value. */
export function assertsAnAnswer(caller: string, reply: string, valuesHold: boolean): boolean {
  if (!ASKS.test(caller)) return false;
  const isRequest = REQUESTS.test(caller);
  const states = (clause: string): boolean => {
    if (wordsDecline(clause) || ACKNOWLEDGES.test(clause)) return false;
    return YES_OR_NO.test(clause) ? !isRequest && !wordsDecline(reply) : !isSmallTalk(clause.trim());
  };
  if (AGREES.test(reply)) return !isRequest;
  return sentencesOf(reply).some(({ text }) => {
    if (valuesHold && findValues(text).length > 0) return false;
    // "Yes, we take cats, shall I book?" asks only in its last clause.
    const clauses = text.split(BETWEEN_CLAUSES);
    if (!/[?？؟]\W*$/.test(text)) return clauses.some(states);
    return clauses.length > 1 && YES_OR_NO.test(text) && states(clauses[0] ?? "");
  });
}
