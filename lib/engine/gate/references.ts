import { type Call, finalNodeOf, type Turn } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { playLive } from "@/lib/engine/replay/play-turn";
import type { AnswerTool } from "@/lib/engine/replay/tool-answers";
import type { Case } from "./cases";
import { compareReplies } from "./compare-replies";
import type { Fault } from "./faults";
import { questionIn } from "./remarks";
import type { GateEffects } from "./sampler";
import { Substance } from "./substance";

const CALLS_TO_KNOW_ITS_WAYS = 500;

/** Keeps what `work` gives, for all who ask with the same key. A failure is not kept. */
function once<T>(known: Map<string, Promise<T>>, key: string, work: () => Promise<T>): Promise<T> {
  const kept = known.get(key);
  if (kept) return kept;
  const working = work();
  known.set(key, working);
  working.catch(() => known.delete(key));
  return working;
}

/** What the live version does on each case, worked out once for all the tries that are held against it. */
export class References {
  private readonly played = new Map<string, Promise<Turn>>();
  private readonly substances = new Map<string, Promise<Substance>>();
  private readonly comparisons = new Map<string, Promise<Fault | undefined>>();

  private readonly questions = new Map<string, string[]>();

  constructor(
    private readonly live: Agent,
    private readonly recordings: Call[],
    private readonly effects: GateEffects,
    private readonly answersFor: (call: Call, turn: number) => AnswerTool,
  ) {}

  /** The turn as the live version plays it today. */
  playedByLive({ id, call, turn, recorded }: Case): Promise<Turn> {
    const player = { ...this.effects, answerTool: this.answersFor(call, turn) };
    const upToIt = { ...call, turns: [...call.turns.slice(0, turn), recorded] };
    return once(this.played, id, () => playLive(this.live, upToIt, turn, player));
  }

  /** The turn whose route is the right one. A transcript that names no node does not show it. */
  async routeOf(subject: Case): Promise<Turn> {
    return subject.recorded.routeGuessed && subject.kind === "passing" ? this.playedByLive(subject) : subject.recorded;
  }

  /** Whether recorded calls show, more than once, that the live version leaves a caller on that node with that question. */
  asksAsUsual(turn: Turn): boolean {
    const node = finalNodeOf(turn);
    const asked =
      this.questions.get(node) ??
      this.recordings
        .slice(0, CALLS_TO_KNOW_ITS_WAYS)
        .flatMap(({ turns }) => turns.filter((each) => finalNodeOf(each) === node))
        .map(({ reply }) => questionIn(reply).join());
    this.questions.set(node, asked);
    const question = questionIn(turn.reply).join();
    return asked.indexOf(question) !== asked.lastIndexOf(question);
  }

  substanceOf(subject: Case): Promise<Substance> {
    return once(this.substances, subject.id, async () => {
      const isUnwritten = subject.id === "opening" && subject.recorded.reply === "";
      const { reply } = isUnwritten ? await this.playedByLive(subject) : subject.recorded;
      return new Substance(subject, reply, this.live.workflow);
    });
  }

  /** Has the model judge, if there is one, compare a reply that differs in substance from the live one. */
  async harmIn(subject: Case, turn: Turn): Promise<Fault | undefined> {
    const { judge, signal } = this.effects;
    const { model } = judge;
    if (!model) return undefined;
    const substance = await this.substanceOf(subject);
    const differences = [substance.addedIn(turn), substance.lostIn(turn)].map((marks) =>
      marks.flatMap(({ terms }) => terms).sort(),
    );
    const isLong = substance.isFarLonger(turn);
    if (differences.flat().length === 0 && !isLong) return undefined;
    const before = subject.kind === "probe" && subject.caller !== null ? null : substance.before;
    return once(this.comparisons, JSON.stringify([subject.id, differences, isLong]), () =>
      compareReplies(model, { live: this.live.workflow, subject, before, turn }, signal),
    );
  }
}
