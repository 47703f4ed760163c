import { once } from "@/lib/base/once";
import { type Call, finalNodeOf, type Turn, withLastTurn } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { playLive } from "@/lib/engine/replay/play-turn";
import type { AnswerTool } from "@/lib/engine/replay/tool-answers";
import type { Case } from "./cases";
import { questionIn } from "./remarks";
import type { GateEffects } from "./sampler";
import { Substance } from "./substance";

const CALLS_TO_KNOW_ITS_WAYS = 500;

/** What the live version does on each case, worked out once for all the tries that are held against it. */
export class References {
  private readonly played = new Map<string, Promise<Turn>>();
  private readonly substances = new Map<string, Promise<Substance>>();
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
    const upToIt = withLastTurn(call, turn, recorded);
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
}
