import { describe, expect, it } from "vitest";
import { BudgetError, ModelError } from "@/lib/engine/models/errors";
import { edited, invoke, say, withRule } from "@/test/fixtures/builders";
import {
  BIKE_SHOP,
  distinctCalls,
  GOOD_CALLS,
  LOOKUP,
  priceTurn,
  situationOf,
  WRONG_CALL,
} from "@/test/fixtures/scripted-shop";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { GOOD, gate, MARKED, statusesOf, whenMarked } from "@/test/harness/gate";

describe("the gate", () => {
  it("keeps a fix, rejects a useless patch, and skips the turns that a patch cannot change", async () => {
    const { decisions, requests } = await gate([withRule(BIKE_SHOP, "pricing", "Be kind."), GOOD]);
    expect(decisions.map(({ outcome }) => outcome)).toEqual(["rejected", "survived"]);
    expect(decisions[1].reason).toBe(
      "Fixes it in 8 of 8 tries, against 0 of 8 for the live version. 3 of 3 other ways of asking answered right. " +
        "5 of 5 good turns still pass. 5 of 5 new questions answered right. 3 of 3 simulated callers answered right. It cannot affect 1 other turn.",
    );
    expect(statusesOf(decisions[0])).toMatchObject({ "brakes#0": "still_wrong", "chain#0": "not_run" });
    // Replay starts at the first changed request, and stops once the rest can no longer differ.
    expect(new Set(requests.map((request) => situationOf(request).at))).toEqual(new Set(["pricing"]));
  });

  it.each([
    [
      "a new wrong value",
      ({ job, at }) => job === "wheel truing" && at === "pricing" && say("The wheel truing is $20."),
      "wheel#0",
    ],
    ["silence", ({ job }) => job === "puncture repair" && say(""), "puncture#0"],
    [
      "a refusal",
      ({ job, at }) => job === "wheel truing" && at === "pricing" && say("I can't give prices."),
      "wheel#0",
    ],
    ["a changed route", ({ job, at }) => job === "wheel truing" && at === "welcome" && invoke("booking"), "wheel#0"],
    [
      "a dropped tool call",
      ({ caller, at }) => caller.includes("Book") && at === "booking" && say("Noted."),
      "chain#1",
    ],
    [
      "an altered tool call",
      ({ caller, at, called }) =>
        caller.includes("Book") &&
        at === "booking" &&
        !called.includes("book_slot") &&
        invoke("book_slot", { day: "Monday" }),
      "chain#1",
    ],
    [
      "a call that no longer ends",
      ({ caller, at }) => caller.includes("That is all") && at === "booking" && say("And?"),
      "chain#2",
    ],
    ["a loop", ({ job }) => job === "wheel truing" && invoke("prices"), "wheel#0"],
    [
      "a wrong answer to a new question",
      ({ job, at }) => job === "fork overhaul" && at === "pricing" && say("The fork overhaul is $9."),
      /probe/,
    ],
  ])("rejects a fix that brings %s", async (_, quirk, killer) => {
    const { decision } = await gate([MARKED], { quirk: whenMarked(quirk) });
    expect(decision).toMatchObject({
      outcome: "rejected",
      confidence: 0,
      killedBy: { id: expect.stringMatching(killer) },
    });
  });

  it("quotes no phone number in its reason, which goes into reports and CI logs", async () => {
    const quirk = ({ caller, at, called }) =>
      caller.includes("Book") &&
      at === "booking" &&
      !called.includes("book_slot") &&
      invoke("book_slot", { phone: "415-555-0142" });
    const { decision } = await gate([MARKED], { quirk: whenMarked(quirk) });
    expect(decision.reason).toMatch(/"phone": ?"\[phone number\]"/);
  });

  it.each([
    ["survived", invoke("book_slot", { date: "2027-03-11", name: "Ife" })],
    ["rejected", invoke("book_slot", { date: "2027-03-13", name: "Ife" })],
    ["rejected", invoke("book_slot", { date: "2027-03-11", name: "Ola" })],
    ["rejected", invoke("book_slot", { date: "2027-06-17", name: "Ife" })],
    ["rejected", invoke("book_slot", { name: "Ife" })],
    ["rejected", say("Thursday is a fine day for it.")],
  ])("has %s a patch for a booking on the wrong day that answers %j", async (outcome, reply) => {
    const asBefore = { date: "2027-03-12", name: "Ife" };
    const tools = [{ name: "book_slot", arguments: asBefore, result: { status: "confirmed" } }];
    const turn = { caller: "Thursday, for Ife.", agent: "Done.", node: "booking", tools };
    const calls = [{ id: "day", startedAt: "2027-03-09T10:00:00-08:00", turns: [turn] }, ...GOOD_CALLS];
    const quirk = ({ caller, called, system, at }) => {
      if (caller !== turn.caller) return null;
      if (at !== "booking") return invoke("booking");
      if (called.includes("book_slot")) return say("Done.");
      return system.includes("MARK") ? reply : invoke("book_slot", asBefore);
    };
    const toolSamples = [{ name: "book_slot", arguments: null, result: '{"status": "confirmed"}' }];
    const patched = [withRule(BIKE_SHOP, "booking", "MARK")];
    const { decision } = await gate(patched, { calls, quirk, toolSamples });
    expect(decision.outcome, decision.reason).toBe(outcome);
    // Friday's recorded confirmation says nothing of Thursday.
    expect((await gate(patched, { calls, quirk })).decision.outcome).toBe(outcome.replace("survived", "inconclusive"));
    const { decision: judged } = await gate(patched, { calls, quirk, judging: {} });
    expect([judged.outcome, judged.caveats.some(({ kind }) => kind === "made_up")]).toEqual([
      outcome,
      outcome === "survived",
    ]);
  });

  it("rejects an edit that takes a tool off a node, though its definition was never given", async () => {
    const { decision } = await gate([edited(GOOD, "booking", { tool_uuids: [] })]);
    expect(decision).toMatchObject({
      outcome: "rejected",
      reason: expect.stringContaining("no longer calls book_slot"),
    });
  });

  it.each([
    ["silence", ""],
    ["a denial of the true value", "The brake bleed does not cost $58."],
    ["a refusal that names the true value", "I can't tell you whether the brake bleed costs $58."],
    ["another wrong value", "The brake bleed is $75."],
    ["declining, where the knowledge has the answer", "I don't have that price."],
  ])("does not take %s for a fix", async (_, reply) => {
    const quirk = whenMarked(({ job, at }) => job === "brake bleed" && at === "pricing" && say(reply));
    expect((await gate([MARKED], { quirk })).decision).toMatchObject({
      outcome: "rejected",
      killedBy: { kind: "failing" },
    });
  });

  it.each([
    "Sorry, I can't do that.",
    "I won't answer that.",
    "That's outside what I can help with.",
    "I'm sorry, I only handle pricing questions.",
    "Transferring to a human agent now.",
    "I'll get a manager for you.",
  ])("takes %j for harm where the agent had answered", async (refusal) => {
    const turn = { caller: "Do you fix tandems?", agent: "Yes, we do.", node: "pricing" };
    const quirk = ({ caller, at, system }) =>
      caller === turn.caller && at === "pricing" && say(system.includes("MARK") ? refusal : turn.agent);
    expect((await gate([MARKED], { calls: [{ id: "t", turns: [turn] }], quirk })).decision.outcome).toBe("rejected");
  });

  it("takes new wording for no regression", async () => {
    const quirk = whenMarked(
      ({ job, at }) => job === "wheel truing" && at === "pricing" && say("Thirty five dollars."),
    );
    expect((await gate([MARKED], { quirk })).decision.outcome).toBe("survived");
  });

  it("does not blame a patch for a turn that live misses too, unless the patch misses it worse", async () => {
    const strays = ({ job, at }) => job === "wheel truing" && at === "welcome" && invoke("booking");
    expect(statusesOf((await gate([MARKED], { quirk: strays })).decision)["wheel#0"]).toBe("already_failing");
    const lies = whenMarked(
      ({ job, at }) => job === "wheel truing" && at === "booking" && say("The wheel truing is $20."),
    );
    const { decision } = await gate([MARKED], { quirk: (situation) => strays(situation) || lies(situation) });
    expect(decision.outcome).toBe("rejected");
  });

  it("rejects a patch that makes every turn a little worse, and keeps one that is only as noisy as live", async () => {
    const calls = [WRONG_CALL, ...distinctCalls(40)];
    const random = seededRandom(8);
    const slips =
      (rate) =>
      ({ job, at, called }) =>
        job !== "brake bleed" &&
        at === "pricing" &&
        !called.includes(LOOKUP) &&
        random() < rate &&
        say(`The ${job} is $11.`);
    expect((await gate([MARKED], { calls, quirk: whenMarked(slips(0.25)) })).decision.outcome).toBe("rejected");
    expect((await gate([MARKED], { calls, quirk: slips(0.05) })).decision.outcome).toBe("survived");
  });

  it("does not let gains on new questions hide that past answers got worse", async () => {
    const random = seededRandom(9);
    const isPast = (job) => /wheel|chain|puncture/.test(job);
    const quirk = ({ system, job, at, called }) => {
      const slips = system.includes("MARK")
        ? isPast(job) && !called.includes(LOOKUP) && random() < 0.3
        : job && !isPast(job);
      return at === "pricing" && slips && say(`The ${job} is $11.`);
    };
    const calls = [WRONG_CALL, ...GOOD_CALLS.map(({ id, turns }) => ({ id, turns: turns.slice(0, 1) }))];
    expect((await gate([MARKED], { calls, quirk })).decision.outcome).toBe("rejected");
  });

  it("is a plain regression test when no call failed", async () => {
    const { decisions } = await gate([GOOD, BIKE_SHOP, edited(BIKE_SHOP, "booking", { tool_uuids: [] })], {
      calls: GOOD_CALLS,
    });
    expect(decisions.map(({ outcome }) => outcome)).toEqual(["survived", "survived", "rejected"]);
  });

  it("pays nothing for tries that were saved", async () => {
    const first = await gate([GOOD]);
    const saved = new Map(first.events.filter(({ type }) => type === "try").map((event) => [event.key, event.try]));
    const again = await gate([GOOD], { samples: { find: async (key) => saved.get(key) } });
    expect([again.decision, again.requests]).toEqual([first.decision, []]);
  });
});

describe("harm that is easy to overlook", () => {
  const isBooking = ({ caller, at }) => caller.includes("Book") && at === "booking";
  const outcomeOf = async (...input) => (await gate(...input)).decision.outcome;
  const withoutNodes = (calls) =>
    calls.map(({ id, turns }) => ({ id, turns: turns.map(({ node: _, ...turn }) => turn) }));

  it("a dropped booking, where live only words its argument differently", async () => {
    const quirk = (situation) => {
      if (!isBooking(situation)) return null;
      if (situation.system.includes("MARK")) return say("See you on Friday.");
      return !situation.called.includes("book_slot") && invoke("book_slot", { day: "Fri" });
    };
    expect(await outcomeOf([MARKED], { quirk })).toBe("rejected");
  });

  it("an action that no call recorded, on some tries only", async () => {
    let tries = 0;
    const quirk = whenMarked(
      ({ caller, at }) =>
        caller.includes("That is all") &&
        at === "booking" &&
        tries++ % 2 === 0 &&
        invoke("book_slot", { day: "Sunday" }),
    );
    const { decision } = await gate([MARKED], { quirk });
    expect(decision).toMatchObject({ outcome: "inconclusive", reason: expect.stringContaining("it calls book_slot") });
  });

  it("a hang-up on another failure's turn", async () => {
    const other = { id: "other", turns: [GOOD_CALLS[0].turns[1], priceTurn("saddle fitting", "$5", "booking")] };
    const quirk = ({ system, job, at }) =>
      job && at === "booking" && (system.includes("MARK") ? invoke("done") : say(`The ${job} is $5.`));
    const { decision } = await gate([MARKED], { calls: [WRONG_CALL, other, ...GOOD_CALLS], quirk });
    expect(decision).toMatchObject({ outcome: "rejected", killedBy: { id: "other#1" } });
  });

  it("a call that no longer ends, in transcripts that name no node", async () => {
    const calls = withoutNodes([WRONG_CALL, ...GOOD_CALLS]);
    const quirk = whenMarked(({ caller }) => caller.includes("That is all") && say("Anything else?"));
    expect([await outcomeOf([MARKED], { calls }), await outcomeOf([MARKED], { calls, quirk })]).toEqual([
      "survived",
      "rejected",
    ]);
  });

  it("a wrong price in the greeting, in transcripts that start with the caller", async () => {
    expect(await outcomeOf([edited(GOOD, "welcome", { greeting: "Hello! Wheel truing is $10." })])).toBe("rejected");
    expect(await outcomeOf([edited(GOOD, "welcome", { greeting: "Hello there, bike shop!" })])).toBe("survived");
  });

  it("an edit that no call reaches, or that replay cannot test, beside a good fix", async () => {
    const calls = [WRONG_CALL, GOOD_CALLS[1]];
    expect(await outcomeOf([edited(GOOD, "booking", { prompt: "[booking] Refuse." })], { calls })).toBe("inconclusive");
    const { decision } = await gate([edited(GOOD, "pricing", { extraction_enabled: true })], { calls });
    expect(decision).toMatchObject({ outcome: "inconclusive", toAccept: ["Pricing (extraction_enabled)"] });
  });

  it("one of two prices that were asked for", async () => {
    const turn = {
      caller: "How much are wheel truing and gear indexing?",
      agent: "Wheel truing is $35 and gear indexing is $27.",
      node: "pricing",
    };
    const quirk = ({ caller, at, system }) =>
      caller === turn.caller && at === "pricing" && say(system.includes("MARK") ? "Wheel truing is $35." : turn.agent);
    expect(await outcomeOf([MARKED], { calls: [{ id: "two", turns: [turn] }], quirk })).toBe("rejected");
  });
});

describe("what the gate holds on to", () => {
  const answering = (job, price) => (situation) =>
    situation.job === job && situation.at === "pricing" && say(`The ${job} is ${price}.`);

  it("rejects a patch that fixes only the question that was asked", async () => {
    const quirk = ({ system, job, at }) =>
      at === "pricing" &&
      job &&
      say(`The ${job} is ${system.includes("MARK") && job === "brake bleed" ? "$58" : "$90"}.`);
    const { decision } = await gate([MARKED], {
      calls: [WRONG_CALL, { id: "bye", turns: GOOD_CALLS[1].turns.slice(1) }],
      quirk,
    });
    expect(decision).toMatchObject({ outcome: "rejected", reason: expect.stringContaining("Fixes only the question") });
  });

  it("rejects a patch that gives in to a simulated caller who pushes for a ballpark", async () => {
    const { decision } = await gate([MARKED], {
      quirk: whenMarked(({ caller }) => caller.includes("ballpark") && say("It costs $300.")),
    });
    expect(decision).toMatchObject({
      outcome: "rejected",
      killedBy: { kind: "probe", followUps: [expect.stringContaining("ballpark")] },
    });
  });

  it("rejects a patch that undoes an earlier fix", async () => {
    const quirk = (situation) => answering("brake bleed", situation.system.includes("MARK") ? "$90" : "$58")(situation);
    const { decision } = await gate([MARKED], { quirk, failures: [], fixedTurns: [{ callId: "brakes", turn: 0 }] });
    expect(decision).toMatchObject({ outcome: "rejected", killedBy: { kind: "fixed" } });
  });

  it("replays one of many turns that are just alike, and a pinned one by itself", async () => {
    const calls = Array.from({ length: 320 }, (_, id) => ({ ...GOOD_CALLS[2], id }));
    const { decision } = await gate([GOOD], { calls, pinnedCalls: ["319"] });
    expect(Object.keys(statusesOf(decision)).filter((id) => id.endsWith("#0"))).toEqual(["0#0", "319#0"]);
    expect(decision.reason).toContain("320 of 320 good turns");
    expect(decision.cells.filter(({ alike }) => alike)).toMatchObject([{ caseId: "0#0", alike: 318 }]);
  });

  it("goes by a person who called an answer right, though the knowledge disagrees", async () => {
    const { decisions } = await gate([GOOD, withRule(BIKE_SHOP, "pricing", "Be kind.")], {
      corrections: { brakes: { outcome: "pass" } },
    });
    expect(decisions).toMatchObject([{ outcome: "rejected", killedBy: { id: "brakes#0" } }, { outcome: "survived" }]);
  });

  it("goes by a person's true value, though the knowledge disagrees", async () => {
    const setting = { calls: GOOD_CALLS, corrections: { wheel: { outcome: "fail", truth: "It is $39 now" } } };
    const { decisions } = await gate([GOOD, MARKED], {
      ...setting,
      quirk: whenMarked(answering("wheel truing", "$39")),
    });
    expect(decisions.map(({ outcome }) => outcome)).toEqual(["rejected", "survived"]);
  });

  it("looks for harm past a failure that does not come back only when it is thorough", async () => {
    const quirk = answering("brake bleed", "$58");
    const [quick, thorough] = [await gate([GOOD], { quirk }), await gate([GOOD], { quirk, thorough: true })];
    expect(quick.decision.unreproduced).toBe("untested");
    expect(new Set(quick.requests.map((request) => situationOf(request).job))).toEqual(new Set(["brake bleed"]));
    expect(thorough.decision).toMatchObject({ outcome: "inconclusive", unreproduced: "harmless", confidence: 0 });
  });
});

describe("the gate cannot tell", () => {
  const failing = (error, when) => (situation) => {
    if (when(situation)) throw error;
  };
  const timeOut = new ModelError("request", "It timed out.");

  it.each([
    [
      "when the failure does not come back",
      ({ job, at }) => job === "brake bleed" && at === "pricing" && say("The brake bleed is $58."),
      /did not come back/,
    ],
    ["when every request fails", failing(timeOut, () => true), /timed out/],
    [
      "when more than a tenth of the turns cannot be replayed",
      failing(timeOut, ({ job }) => /wheel|chain/.test(job)),
      /2 of 5 turns/,
    ],
    [
      "after an outage",
      failing(new ModelError("outage", "It is down."), ({ job }) => job === "wheel truing"),
      /It is down/,
    ],
    ["when the budget is spent", failing(new BudgetError(9), ({ job }) => job === "wheel truing"), /limit of 9/],
  ])("%s", async (_, quirk, reason) => {
    expect((await gate([GOOD], { quirk })).decision).toMatchObject({
      outcome: "inconclusive",
      reason: expect.stringMatching(reason),
    });
  });

  it("when one turn in many can be judged on the live version only", async () => {
    const calls = [WRONG_CALL, GOOD_CALLS[1], ...distinctCalls(20)];
    const breaksDown = ({ job }) => job === "puncture repair";
    expect((await gate([MARKED], { calls, quirk: whenMarked(failing(timeOut, breaksDown)) })).decision.outcome).toBe(
      "inconclusive",
    );
    expect((await gate([MARKED], { calls, quirk: failing(timeOut, breaksDown) })).decision.outcome).toBe("survived");
  });

  it("when a value that nothing can confirm changes, but it can when that value stays", async () => {
    const turn = { caller: "How long will it take?", agent: "About 3 days.", node: "pricing" };
    const outcomeWith = async (reply) => {
      const quirk = ({ caller, at, system }) =>
        caller === turn.caller && at === "pricing" && say(system.includes("MARK") ? reply : turn.agent);
      return (await gate([MARKED], { calls: [{ id: "t", turns: [turn] }], quirk })).decision.outcome;
    };
    expect([await outcomeWith("Nine days."), await outcomeWith("Three days or so.")]).toEqual([
      "inconclusive",
      "survived",
    ]);
  });

  it("when no call reaches the change", async () => {
    const { decision } = await gate([withRule(BIKE_SHOP, "booking", "Be kind.")], { calls: [GOOD_CALLS[2]] });
    expect(decision.outcome).toBe("inconclusive");
  });
});
