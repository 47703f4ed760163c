/** Better than live is not enough: a fix misses at most this often. */
export const MOST_MISSES = 0.2;

/** How hard the gate looks for harm. */
export type Rigor = {
  /** The fewest tries of each touched turn. An answer that a judge checked has most to lose, and gets more. */
  rounds: { answers: number; others: number };
  /** The most touched turns to replay. */
  sample: number;
  /** An error rate this far above live's must be ruled out. */
  margin: number;
  /** The passes that excuse a turn's first miss, and each further one. */
  passesPerMiss: { first: number; further: number };
  /** The fewest and the most tries in which the two versions are compared on one turn, unless it stays in doubt. */
  comparison: { fewest: number; most: number };
  /** Whether harm is looked for even when the failure does not come back. */
  goesOnUnreproduced: boolean;
};

export const STANDARD: Rigor = {
  rounds: { answers: 4, others: 2 },
  sample: 300,
  margin: 0.1,
  passesPerMiss: { first: 6, further: 3 },
  comparison: { fewest: 4, most: 30 },
  goesOnUnreproduced: false,
};

const THOROUGH: Rigor = {
  rounds: { answers: 8, others: 6 },
  sample: 1_000,
  margin: 0.05,
  passesPerMiss: { first: 10, further: 3 },
  comparison: { fewest: 30, most: 120 },
  goesOnUnreproduced: true,
};

export function rigorOf(thorough = false): Rigor {
  return thorough ? THOROUGH : STANDARD;
}
