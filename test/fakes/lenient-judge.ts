/** A model judge's reply that finds nothing and vouches for nothing, which leaves the verdict to the free checks. */
export function lenientReply(dossier: string): string {
  const { turnsToJudge } = JSON.parse(dossier) as { turnsToJudge: number[] };
  return JSON.stringify({ turns: turnsToJudge.map((turn) => ({ turn, flags: [], faults: [], claims: "none" })) });
}
