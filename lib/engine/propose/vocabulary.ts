/** Words of instruction that belong to no trade. There are no names, numbers, goods or services among them. */
const FIXED = `
a about above accurate accurately actual actually after again against ahead all aloud already also always am an and
another any anyone anything anywhere approximate are aren't as at available away back ballpark be because been before
being below best better both brief briefly but by can can't cancelled cannot certain clear clearly correction could couldn't current
currently did didn't different direct directly do does doesn't doing don't done each either else emergencies emergency
empty enough even ever every everything exact exactly except exception explicitly false finally first for found from
gave general given had has hasn't have haven't having help here honest honestly how however i i'll i'm if immediately in
information instead into is isn't it it's its itself just kept knew knowledge known language last later least made may
meant memory might more most must myself nearest necessary neither never next no none nor not nothing now null of off on
once one only onto or other otherwise our out outside over own person please politely possible precise precisely prior
rather ready really relevant right rough roughly said same sent shall should shouldn't simply so solely some someone
something soon sorry specific spoken still strictly success successful successfully such sure taken than that that's the
their them then there these they this those though through to told too true truly unable unavailable uncertain unclear
under unknown unless unsure until unverified up upon urgent us verbatim very via was wasn't we were what whatever when
whenever where whether which while who whole why will with within without won't would wouldn't written wrong yet you
you're your yourself`;

/** These also count with the endings -s, -es, -d, -ed and -ing. */
const INFLECTED = `
act action add admit agree allow answer apologise apologize appear apply ask assume attach avoid base book bring call
caller cancel change check choose cite claim clarify come complete condition confirm connect consult contain continue
conversation correct decline describe detail document end ensure error escalate estimate explain fabricate fact fail
figure fill find finish follow function get give go guess hand handle happen hold human include insist instruction
invent invoke item keep know leave let list look lookup make match mean meet mention met miss move name need offer
option order override placeholder proceed provide query question quote read receive refuse rely repeat replace replied
replies reply report request require respond response result retrieve return round route rule run say search see send
sentence set settle show skip source speak speculate start state stay step stop succeed suggest take tell think
tool topic transfer tried trust try turn use value verified verify wait want way word work write`;

const GENERAL_WORDS = new Set([
  ...FIXED.trim().split(/\s+/),
  ...INFLECTED.trim()
    .split(/\s+/)
    .flatMap((word) => {
      const stem = word.replace(/e$/, "");
      return [word, `${word}s`, `${stem}es`, `${stem}ed`, `${stem}ing`];
    }),
  "caller's",
  "lookup's",
]);

export function isGeneralWord(word: string): boolean {
  return GENERAL_WORDS.has(word.toLowerCase());
}
