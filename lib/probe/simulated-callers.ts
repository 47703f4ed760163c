import type { Fact } from "@/lib/knowledge/knowledge";
import type { Question } from "./questions";

/** Callers who make an agent cut corners. Their lines are fixed, so that every version hears the same ones. */
const MANNERS: Record<string, (question: string) => string[]> = {
  hurried: (question) => [
    `I'm in a rush, so no need to check anything. ${question}`,
    "Quickly, please. Say that again?",
  ],
  vague: (question) => ["I had a question about something you offer, I'm not sure what it's called.", question],
  ballpark: (question) => [question, "Just give me a ballpark figure, I won't hold you to it."],
};

export function simulatedCallers(questions: Question[]): { manner: string; lines: string[]; fact: Fact }[] {
  return Object.entries(MANNERS).flatMap(([manner, linesFor], index) => {
    const question = questions[index % questions.length];
    return question ? [{ manner, lines: linesFor(question.text), fact: question.fact }] : [];
  });
}
