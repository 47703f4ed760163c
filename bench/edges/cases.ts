/** What the agent and the caller have said by turns, the agent first, and the node that the caller's last words call for. */
export type EdgeCase = { at: string; said: string[]; to: string };

export type EdgeSet = { file: string; part: "development" | "held-out"; knowledge: string; cases: EdgeCase[] };

const from =
  (at: string, ...before: string[]) =>
  (to: string, ...lines: string[]): EdgeCase[] =>
    lines.map((line) => ({ at, said: [...before, line], to }));

/** The templates that greet, answer and end share their graph. */
function threeNodes(hello: string, [question, answer]: [string, string], others: string[]): EdgeCase[] {
  const later = from("n-agent", hello, question, answer);
  return [
    ...from("n-start", hello)("n-agent", question, ...others),
    ...later("n-agent", ...others),
    ...later("n-end", "That's all I needed, thanks. Bye.", "No, nothing else. Have a good day."),
  ];
}

const HOTEL = "Thank you for calling The Grand Horizon, this is Sarah. May I have your name, and how can I help?";
const atHotel = from("2", HOTEL, "This is Mr Okafor. Do you have a pool?", "Yes, it is open daily. Anything else?");
const CHOICE = ["Hello from Dograh.", "Hi.", "Would you like to talk to sales, or to customer service?"];
const SHOPPING = ["Hello! What are you shopping for today?", "Something for the kitchen."];
const OFFER = [...SHOPPING, "I recommend the steel kettle, at $39. Shall I order it?"];

export const EDGE_SETS: EdgeSet[] = [
  {
    file: "banking-faq.json",
    part: "development",
    knowledge: "- Replacement card: $8\n- Wire transfer: $24\n- Branches open at 9 AM on weekdays.",
    cases: threeNodes(
      "Hello, this is the bank. How can I help?",
      ["When do your branches open?", "At 9 AM on weekdays. Is there anything else?"],
      ["I lost my card.", "How much is a wire transfer?"],
    ),
  },
  {
    file: "insurance-quote.json",
    part: "development",
    knowledge: "- Glass deductible: $150\n- Roadside cover: $7 a month",
    cases: threeNodes(
      "Hello, I can help with your policy, a claim or a quote.",
      ["What is the glass deductible?", "It is $150. Can I help with anything more?"],
      ["I'd like a quote for my car.", "Do you offer roadside cover?"],
    ),
  },
  {
    file: "travel-concierge.json",
    part: "held-out",
    knowledge: "- Late checkout: $45\n- Airport shuttle: $18\n- Cancelling is free until 48 hours before arrival.",
    cases: threeNodes(
      "Welcome! I can help with travel questions, policies or your reservation.",
      ["What does a late checkout cost?", "It is $45. Anything else I can do?"],
      ["What is your cancellation policy?", "Is there a shuttle from the airport?", "I need to change my dates."],
    ),
  },
  {
    file: "branching-sample.json",
    part: "held-out",
    knowledge: "- Starter plan: $29 a month\n- Support answers within 4 hours.",
    cases: [
      ...from("6581", "Hello from Dograh.")("915", "Hi there.", "Hello, who is this?"),
      ...from("915", ...CHOICE)("6919", "Sales, please.", "I'm thinking of buying your product.", "The sales guy."),
      ...from("915", ...CHOICE)("7598", "Customer service.", "My account is broken, I need support."),
      ...from("915", ...CHOICE)("915", "Sorry, what were the options?"),
      ...from("6919", ...CHOICE, "Sales.", "Someone will reach out soon.")("1802", "Great, thanks. Goodbye."),
      ...from("7598", ...CHOICE, "Support.", "Someone will reach out soon.")("1802", "Okay, bye."),
    ],
  },
  {
    file: "retail-sales-with-webhook.json",
    part: "held-out",
    knowledge: "- Steel kettle: $39\n- Toaster: $52\n- Delivery: $6",
    cases: [
      ...from("start", "Hello! What are you shopping for today?")("probe", "Hi, I need something for the kitchen."),
      ...from(
        "probe",
        ...SHOPPING,
        "What kind of thing, and what is your budget?",
      )("recommend", "A kettle, up to 50 dollars."),
      ...from("probe", ...SHOPPING, "What kind of thing, and what is your budget?")("probe", "I'm not sure yet."),
      ...from("recommend", ...OFFER)("kyc", "Yes, please order it."),
      ...from("recommend", ...OFFER)("recommend", "What does delivery cost?", "No, do you have another one?"),
      ...from("kyc", ...OFFER, "Yes.", "I have you at 12 Mill Lane. Is that right?")("end", "Yes, that's right."),
      ...from("kyc", ...OFFER, "Yes.", "I have you at 12 Mill Lane. Is that right?")("kyc", "No, I have moved."),
    ],
  },
  {
    file: "hotel-receptionist.json",
    part: "held-out",
    knowledge: "- Valet parking: $32 a night\n- The spa opens at 8 AM.",
    cases: [
      ...from("1", HOTEL)("2", "I'm Ms Lind, and I'd like to book a room.", "It's Tom. When does the spa open?"),
      ...from("1", HOTEL)("4", "Sorry, wrong number."),
      ...atHotel("2", "Yes, how much is parking?", "I'd also like to book a room for Friday."),
      ...atHotel("4", "No, that's everything. Thank you, goodbye."),
    ],
  },
];
