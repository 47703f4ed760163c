import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { callWithoutCards } from "@/lib/engine/calls/call-without-cards";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { jsonWithoutCards, withoutCards } from "./cards";
import { maskContacts } from "./mask";

const WORDS = "zero one two three four five six seven eight nine".split(" ");

const card = fc
  .tuple(fc.constantFrom("4", "51", "37", "6011", "2221"), fc.stringMatching(/^\d{15}$/))
  .map(([issuer, rest]) => {
    const body = (issuer + rest).slice(0, issuer === "37" ? 14 : 15);
    const sum = [...body].reverse().reduce((total, digit, at) => total + (at % 2 ? +digit : +"0246813579"[digit]), 0);
    return body + ((10 - (sum % 10)) % 10);
  })
  .filter((number) => !/^(?:...0)+$/.test(number));
const LAYOUTS = [
  (number) => number,
  (number) => number.match(/.{1,4}/g).join(" "),
  (number) => number.match(/.{1,4}/g).join("-"),
  (number) => number.match(/.{1,4}/g).join(", "),
  (number) => [...number].join(" "),
  (number) => number.replace(/.{1,4}/g, (group) => `${[...group].map((digit) => WORDS[digit]).join(" ")}, um, `),
];

const DIGIT_WORDS = {
  Spanish: "cero uno dos tres cuatro cinco seis siete ocho nueve",
  Portuguese: "zero um dois três quatro cinco meia sete oito nove",
  French: "zéro un deux trois quatre cinq six sept huit neuf",
  German: "null eins zwo drei vier fünf sechs sieben acht neun",
  Italian: "zero uno due tre quattro cinque sei sette otto nove",
  Hindi: "शून्य एक दो तीन चार पाँच छह सात आठ नौ",
  "Hindi in Latin letters": "shunya ek do teen chaar paanch chhe saat aath nau",
  "Hindi mixed with English": "zero ek two teen four paanch six saat eight nau",
  "Devanagari figures": "० १ २ ३ ४ ५ ६ ७ ८ ९",
  Arabic: "صفر واحد اثنان ثلاثة أربعة خمسة ستة سبعة ثمانية تسعة",
  Chinese: "零 一 二 三 四 五 六 七 八 九",
};

describe("card numbers", () => {
  it.each(Object.entries(DIGIT_WORDS))("go when dictated in %s", (_, words) => {
    const spoken = (number) => [...number].map((digit) => words.split(" ")[digit]).join(" ");
    fc.assert(
      fc.property(card, (number) => {
        expect(withoutCards(`Ok, ${spoken(number)}, ok`)).toBe("Ok, [card number], ok");
      }),
      { seed: 11, numRuns: 50 },
    );
  });

  it.each([
    "four thousand twelve, eight thousand eight hundred eighty-eight, eight thousand eight hundred and eighty eight, one thousand eight hundred eighty one",
    "cuatro mil doce, ocho mil ochocientos ochenta y ocho, ocho mil ochocientos ochenta y ocho, mil ochocientos ochenta y uno",
    "cuatrocientos uno, doscientos ochenta y ocho, ochocientos ochenta y ocho, ochocientos ochenta y ocho, mil ochocientos ochenta y uno",
    "quatre mille deux cent quarante-deux, ".repeat(4).slice(0, -2),
  ])("go when said as whole numbers: %s", (said) => {
    expect(withoutCards(`Ok, ${said}.`)).toBe("Ok, [card number].");
  });

  it("take a bare code with them, and leave a foreign phone number", () => {
    const masked = (...turns) =>
      callWithoutCards({ context: {}, turns: turns.map(([caller, reply]) => ({ caller, reply, steps: [] })) }).turns.at(
        -1,
      ).caller;
    expect(masked(["3782 822463 10005 and the code is 1234", ""])).not.toContain("1234");
    expect(masked(["Do you take cards?", "Yes. What's your number?"], ["0049 151 23456789", ""])).toBe(
      "0049 151 23456789",
    );
  });

  it("leave a mask that no check takes for a placeholder", async () => {
    const pay = { id: "1", name: "pay", arguments: '{"number": "4242424242424242"}', result: '{"status": "paid"}' };
    const reply = "I used 4242 4242 4242 4242.";
    const turn = {
      caller: "Use my card on file.",
      reply,
      node: "1",
      steps: [{ node: "1", text: reply, calls: [pay] }],
    };
    const judge = createJudge(await readKnowledge([]), null);
    expect((await judge.judgeLastTurn(callWithoutCards({ context: {}, turns: [turn] }))).findings).toEqual([]);
  });

  it("go when JSON lists their groups", () => {
    expect(jsonWithoutCards('{"parts": ["4012", "8888", "8888", "1881"], "fees": [4500, 5500, 6500, 7500]}')).toBe(
      '{"parts": ["[card number]"], "fees": [4500, 5500, 6500, 7500]}',
    );
  });

  it("go when dictated in pairs, and a phone number stays", () => {
    expect(withoutCards(`Es ${"cuarenta y dos, ".repeat(8)}gracias`)).toBe("Es [card number], gracias");
    const phone = "Mi teléfono es seis uno dos, tres cuatro cinco, seis siete ocho";
    expect(withoutCards(phone)).toBe(phone);
  });

  it("go in every layout, with or without an expiry date after them", () => {
    const said = fc.tuple(card, fc.constantFrom(...LAYOUTS), fc.constantFrom("", " 12 28"));
    fc.assert(
      fc.property(said, ([number, layout, expiry]) => {
        expect(withoutCards(`It is ${layout(number)}${expiry} thanks`)).toMatch(/^It is \[card number\]\D*thanks$/);
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it.each([
    "forty one eleven, eleven eleven, double one double one, triple one one",
    "my card is 4111 1111 1111 1112",
    "Visa ending, no, the whole thing: 411 111 111 111 1119",
  ])("goes from %j", (text) => expect(withoutCards(text)).toMatch(/^[^\d]*\[card number\]$/));

  it.each([
    "Plans cost 3000, 4000, 5000, 6090 a year",
    "Sizes are 300, 450, 500, 650, 708",
    "similarity 0.4111111111111111",
    "call +4111111111111111",
    "stamp 1798876800000",
    "A gift card costs $25, $50, $100, $250, $500, $1000",
    "order 4111111111111112",
  ])("leaves %j", (text) => expect(withoutCards(text)).toBe(text));

  it("leave JSON as JSON, and the rest of it byte for byte", () => {
    expect(
      jsonWithoutCards(
        '{"n": 4111111111111111, "price": 40.0, "card_number": "5500000000000005", "t": "a\\n4111111111111111"}',
      ),
    ).toBe('{"n": "[card number]", "price": 40.0, "card_number": "[card number]", "t": "a\\n[card number]"}');
    fc.assert(
      fc.property(fc.jsonValue(), card, (value, number) => {
        const kept = JSON.parse(jsonWithoutCards(JSON.stringify({ value, list: [number, `x ${number}`] })));
        expect(kept.list).toEqual(["[card number]", "x [card number]"]);
      }),
      { seed: 7 },
    );
  });

  it("go wherever the caller pauses, in figures or in words", () => {
    const sizes = fc.array(fc.integer({ min: 2, max: 8 }), { minLength: 8, maxLength: 8 });
    fc.assert(
      fc.property(card, sizes, fc.constantFrom(LAYOUTS[0], LAYOUTS[4], LAYOUTS[5]), (number, sizes, layout) => {
        const digits = [...number];
        const said = sizes.map((size) => digits.splice(0, digits.length === size + 1 ? size + 1 : size).join(""));
        const turns = [
          { caller: null, reply: "Your card number, please?", steps: [] },
          ...said.filter(Boolean).map((piece) => ({ caller: layout(piece), reply: "Okay.", steps: [] })),
        ];
        const kept = callWithoutCards({ context: {}, turns }).turns.slice(1);
        expect(kept.filter(({ caller }) => !/^\[card number\][, um]*$/.test(caller))).toEqual([]);
      }),
      { seed: 7, numRuns: 2_000 },
    );
  });

  it("go when read out over several turns, from the read-back and the tool too", () => {
    const turn = (caller, reply, calls = []) => ({
      caller,
      reply,
      node: "1",
      steps: [{ node: "1", text: reply, calls }],
    });
    const pay = { id: "c", name: "pay", arguments: '{"number": "4539148803436468"}', result: '{"charged": 285}' };
    const kept = callWithoutCards({
      context: { saved: "4111111111111111", phone: "+14155550142" },
      turns: [
        turn("I'll pay now", "It is $285. What is your card number?"),
        turn("4539", "4539, go on."),
        turn("one four eight eight", "Go on."),
        turn("hold on", "Go ahead."),
        turn("0343 6468", "Paid $285.", [pay]),
        turn("My zip is 94110", "Thanks."),
      ],
    });
    expect(JSON.stringify(kept).match(/\d{3,}|eight/g)).toEqual(["14155550142", ...Array(5).fill("285"), "94110"]);
  });
});

describe("contacts", () => {
  it.each([
    "(415) 555-0142",
    "415.555.0142",
    "4155550142",
    "+44 7700 900123",
    "+1 (415) 555-0142",
    "01 23 45 67 89",
    "01.23.45.67.89",
    "555-0142",
    "415\u2011555\u20110142",
    "415 – 555 – 0142",
    "415/555-0142",
    "07700\u00a0900123",
    "415 five five five 0142",
    "415, 555, 0142",
    "four one five, five five five, oh one four two",
    "oh double seven double oh nine hundred one two three",
    "4 1 5 5 5 5 0 1 4 2",
  ])("masks the phone number %j", (phone) =>
    expect(maskContacts(`Ring ${phone}. Bye`)).toBe("Ring [phone number]. Bye"),
  );

  it.each(["a.b+c@mail.example.org", "zoë@example.com", "kit dot lane at example dot com", "k i t at gmail.com"])(
    "masks the address %j",
    (address) => expect(maskContacts(`Use: ${address}, please`)).toBe("Use: [e-mail address], please"),
  );

  it.each([
    "4155550142: no answer",
    "phone-415-555-0142",
    "on 415-555-0142x",
    String.raw`{"note": "Ring\n415-555-0142"}`,
    "My email is kit at example.com",
    "kit @ example.com",
    "kit@example dot com",
  ])("masks %j", (text) => expect(maskContacts(text)).not.toMatch(/\d|kit|example/));

  it.each([
    "It is $1,250,000 or $285.50, from 9:00 to 17:30 on 2027-01-02 or 02.01.2027",
    "2027-01-02T08:16:33.123Z",
    "http://127.0.0.1:4180/failures/abc1234567?call=12",
    "two hundred eighty five dollars, or one thousand two hundred and fifty",
    "Find us at example.com, next@16.5.3, confidence 0.9871234567",
    "123e4567-e89b-12d3-a456-426614174000",
  ])("leaves %j", (text) => expect(maskContacts(text)).toBe(text));

  it("takes no longer on long runs of digits, letters and digit words than their length asks", () => {
    for (const unit of ["4", "4 ", "a", "a ", "a.", "one ", "a at ", "a dot ", "email a ", "a@"]) {
      expect(maskContacts(`${unit.repeat(50_000 / unit.length)}!`)).toMatch(/!$/);
    }
  });
});
