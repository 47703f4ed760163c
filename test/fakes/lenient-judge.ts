type Shown = { turnsToJudge: number[]; turns: { turn: number; caller: string | null; agent: string }[] };

/** A judge model's reply that finds nothing and vouches for nothing: prices are left to the free checks, and other answers open. */
export function lenientReply(dossier: string): string {
  const { turnsToJudge, turns } = JSON.parse(dossier) as Shown;
  const readings = turns
    .filter(({ turn }) => turnsToJudge.includes(turn))
    .map(({ turn, caller, agent }) => {
      const isOpen = caller?.includes("?") && !/\d|\?|^Hello/.test(agent);
      return { turn, flags: [], faults: [], claims: isOpen ? "uncovered" : "none" };
    });
  return JSON.stringify({ turns: readings });
}
