/** Better than live is not enough: a fix misses at most this often. */
export const MOST_MISSES = 0.2;

/** How hard the gate looks for harm. */
export type Rigor = {
  thorough: boolean;
  /** One request brings several tries, so that a try costs little. */
  grouped: boolean;
  /** The fewest tries of each touched turn. Small talk, a goodbye and a new question are among the others. */
  tries: Record<"answers" | "others", number>;
  /** How many of those it gets in one round. */
  round: Record<"answers" | "others", number>;
  /** An error rate this far above live's must be ruled out over all turns, and `gap` on a turn that keeps missing. */
  margin: number;
  gap: number;
  /** How many more passes each miss on a turn calls for. */
  passesPerMiss: number;
};

const ONE_BY_ONE = { answers: 1, others: 1 };

export function rigorOf({ thorough = false, grouped = false }: { thorough?: boolean; grouped?: boolean }): Rigor {
  const bounds = thorough ? { margin: 0.05, gap: 0.15, passesPerMiss: 4 } : { margin: 0.1, gap: 0.2, passesPerMiss: 2 };
  if (!grouped) {
    const tries = thorough ? { answers: 12, others: 8 } : { answers: 6, others: 5 };
    return { thorough, grouped, tries, round: ONE_BY_ONE, ...bounds };
  }
  // Replies to one request share the server's state, so an answer takes at least two.
  const round = thorough ? { answers: 8, others: 8 } : { answers: 5, others: 8 };
  const tries = thorough ? { answers: 24, others: 16 } : { answers: 10, others: 8 };
  return { thorough, grouped, tries, round, ...bounds };
}

/** How many tries of each of `turns` to have next, where `count` left a question open. */
export function deeper({ grouped }: Rigor, count: number, turns = 1): number {
  return count + (grouped ? Math.min(Math.max(count, Math.ceil(24 / turns)), 128) : Math.max(1, Math.floor(count / 8)));
}
