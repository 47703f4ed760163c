import { expect, test } from "vitest";
import { holdsOn } from "./holds";
import { DEFAULT_POLICY } from "./rules";

function clear() {
  const policy = { ...DEFAULT_POLICY, promotes: true };
  const situation = {
    policy,
    pausedBy: null,
    cannotPublish: null,
    hasDraft: false,
    promotedToday: 0,
    unproven: null,
    baselineCalls: 100,
    blindness: null,
    ownModel: "m",
  };
  const coverage = {
    thorough: true,
    touchedTurns: 200,
    replayedTurns: 200,
    realCalls: 100,
    realTurnsFixed: 1,
    turnsNotFixed: 0,
    unjudgedTurns: 0,
    blindSpots: [],
  };
  const decision = { confidence: 0.95, coverage, caveats: [] };
  const patch = {
    operator: "add_tool_requirement",
    node: "a",
    text: "Look.",
    documents: [],
    tools: [],
    awaitsUpload: [],
  };
  const people = {};
  const survivor = {
    patch,
    decision,
    people,
    opinion: { by: "Guild", status: "agrees" },
    replayModel: "m",
    blocker: null,
    movedTo: null,
  };
  return { policy, situation, coverage, decision, patch, people, survivor };
}

const CASES = [
  ["situation", { baselineCalls: 99 }, "needs 100 checked real calls", "later"],
  ["situation", { blindness: "Down." }, "would not notice", "later"],
  ["policy", { promotes: false }, "is off", "reviewed"],
  ["policy", { operators: ["append_constraint"] }, "not among", "reviewed"],
  ["situation", { pausedBy: "Owner" }, "paused", "later"],
  ["situation", { cannotPublish: "Read-only." }, "Read-only", "reviewed"],
  ["situation", { hasDraft: true }, "draft", "later"],
  ["situation", { promotedToday: 1 }, "limit of 1", "later"],
  ["situation", { unproven: { number: 2, isWorse: false } }, "too early", "later"],
  ["situation", { unproven: { number: 2, isWorse: true } }, "is worse", "later"],
  ["situation", { ownModel: null }, "do not name a model", "reviewed"],
  ["survivor", { replayModel: "other" }, "runs on m", "reviewed"],
  ["survivor", { opinion: { by: "Guild", status: "objects" } }, "Guild objects", "reviewed"],
  ["survivor", { opinion: { by: "Guild", status: "unavailable" } }, "no opinion", "reviewed"],
  ["survivor", { blocker: "Out of date." }, "Out of date", "reviewed"],
  ["survivor", { movedTo: 3 }, "on v3", "replayed"],
  ["survivor", { movedTo: 3, isWornOut: true }, "on v3", "reviewed"],
  ["survivor", { gaveUpOn: "No such document." }, "gave up", "reviewed"],
  ["survivor", { wasReleased: true }, "live before", "reviewed"],
  ["survivor", { dismissed: true }, "dismissed", "reviewed"],
  ["survivor", { hasNewerRepair: true }, "newer repair", "reviewed"],
  ["survivor", { endedBeforeRules: true }, "ended before", "reviewed"],
  ["people", { rejected: true }, "rejected", "reviewed"],
  ["people", { edited: true }, "edited", "reviewed"],
  ["people", { askedForMore: true }, "asked for more", "reviewed"],
  ["people", { approvedAnother: true }, "approved another", "reviewed"],
  ["patch", { awaitsUpload: ["prices.md"] }, "prices.md", "reviewed"],
  ["decision", { confidence: 0.949 }, "94.9%", "reviewed"],
  ["decision", { unreproduced: "harmless" }, "did not come back", "reviewed"],
  ["decision", { coverage: undefined }, "did not record", "reviewed"],
  ["decision", { caveats: [{ kind: "other", text: "Old." }] }, "older Regraft", "reviewed"],
  ["coverage", { thorough: false }, "thorough replay", "replayed"],
  ["coverage", { realCalls: 99 }, "99 real calls", "reviewed"],
  ["coverage", { realTurnsFixed: 0 }, "real caller", "reviewed"],
  ["coverage", { turnsNotFixed: 1 }, "1 wrong answer unfixed", "reviewed"],
  ["coverage", { unjudgedTurns: 1 }, "No judge", "reviewed"],
  ["coverage", { touchedTurns: 201 }, "Accept a partial replay", "reviewed"],
  ["coverage", { blindSpots: ["Tools were left out."] }, "left out", "reviewed"],
];

test.each(CASES)("%s %j alone holds a patch back", (part, change, words, until) => {
  const facts = clear();
  Object.assign(facts[part], change);
  expect(holdsOn(facts.situation, facts.survivor)).toEqual([{ reason: expect.stringContaining(words), until }]);
});

test("a patch that just meets the rules may go live, on a sample too where they accept one", () => {
  const { situation, survivor, policy, coverage } = clear();
  expect(holdsOn(situation, survivor)).toEqual([]);
  coverage.touchedTurns = 5_000;
  policy.acceptsSample = true;
  expect(holdsOn(situation, survivor)).toEqual([]);
});
