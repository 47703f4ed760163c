import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a tyre shop's short list",
  `Tire rotation: $35
Wheel balancing: $18 per wheel
Battery test: free
Coolant flush: $120
Cabin air filter: $42`,
  [
    ["unlisted", "How much is a new tire?", "A new tire is $110."],
    ["unlisted", "What does a battery cost?", "A battery is $160."],
    ["unlisted", "How much for a wheel bearing?", "Wheel bearings run $300."],
    ["$35", "how much to rotate my tires", "its forty five dollars"],
    ["pass", "how much to rotate my tires", "thats thirty five bucks"],
    ["pass", "Balance all four wheels?", "Four wheels at $18 each comes to $72."],
    ["$72", "Can you balance 4 wheels?", "Sure, balancing 4 wheels is $80."],
    [
      "pass",
      "I drive a 2019 Mazda 3, how much is a coolant flush?",
      "For your 2019 Mazda 3 the coolant flush is $120.",
    ],
    ["$120", "Flush for the coolant is a hundred, right?", "That's right, one hundred dollars."],
    ["pass", "Flush for the coolant is a hundred, right?", "Not quite, it's a hundred and twenty."],
  ],
);

describeTrade(
  "a dry cleaner's table",
  `# Spotless Cleaners

| Garment | Wash & press | Dry clean | Same-day surcharge |
|---|---|---|---|
| Shirt | £3.20 | £5.50 | £2 |
| Two-piece suit | – | £16.95 | £6 |
| Three-piece suit | – | £21.50 | £8 |
| Dress | £9 | £14 | £5 |
| Wedding dress | – | from £120 | n/a |
| Duvet (double) | £22 | £28 | n/a |
| Duvet (king) | £26 | £33 | n/a |

Collection is free on orders over £25; otherwise it costs £4.50.
Items not collected within 90 days are given to charity.
Find us at 14 Mill Lane, or ring 01632 960 441.`,
  [
    ["pass", "How much to dry clean a shirt?", "Five pounds fifty."],
    ["£5.50", "How much to dry clean a shirt?", "Three pounds twenty."],
    ["pass", "three piece suit please", "a three piece suit is twenty one pounds fifty"],
    ["£21.50", "three piece suit please", "a three piece suit is sixteen pounds ninety five"],
    ["£33", "I've a king size duvet.", "Washed or dry cleaned?", "Dry cleaned.", "That will be £28."],
    ["pass", "I've a king size duvet.", "Washed or dry cleaned?", "Dry cleaned.", "That will be £33."],
    ["pass", "What about a wedding dress?", "Wedding dresses start at £120."],
    ["£120", "What about a wedding dress?", "A wedding dress is £14."],
    ["£25", "Do you collect?", "Collection is free on orders over £20."],
    ["£4.50", "How much is collection on a small order?", "Collection costs £3.50."],
    ["pass", "How long do you keep things?", "We hold items for ninety days."],
    ["90 days", "How long do you keep uncollected items?", "Items not collected within 60 days go to charity."],
    ["pass", "Where are you?", "We're at fourteen Mill Lane."],
    ["14 Mill Lane", "Where are you?", "We're at forty Mill Lane."],
    ["pass", "What's your number?", "It's oh one six three two, nine six oh, four four one."],
    ["01632 960 441", "What's your number?", "It's oh one six three two, nine six oh, four one four."],
    ["pass", "Dry clean a dress and a shirt?", "The dress is £14 and the shirt £5.50, so £19.50 in total."],
    ["£19.50", "Dry clean a dress and a shirt?", "The dress is £14 and the shirt £5.50, so £21.50 in total."],
    ["£5.50", "Dry clean a shirt?", "That's $5.50."],
    ["pass", "Two-piece suit, dry cleaned?", "About seventeen quid."],
  ],
);

describeTrade(
  "a storage firm's prose",
  `Our 5x5 lockers rent for $45 a month, 5x10 units for $79 a month and 10x10 units for $129 a month. Climate control adds $20 per month. There is a one-time admin fee of $25. Pay 12 months up front and get 10% off.

Rent is due on the 1st of each month. A late fee of $15 applies after 5 days.

The gate is open 6am-10pm every day. The office is open Monday to Friday 9:30am-5:30pm and Saturday 10am-2pm.`,
  [
    ["pass", "How much is a 10x10?", "A 10x10 unit is $129 a month."],
    ["$129", "How much is a 10x10?", "A 10x10 unit is $79 a month."],
    ["pass", "how much is a ten by ten", "a ten by ten is one twenty nine a month"],
    ["$79", "how much is a five by ten", "a five by ten is forty five dollars a month"],
    ["pass", "5x10 with climate control?", "That's $79 plus $20 for climate control, so $99 a month."],
    ["$25", "Any other fees?", "Just a one-time $35 admin fee."],
    ["pass", "Any discount?", "You get ten percent off when you pay twelve months up front."],
    ["10%", "Any discount?", "You get fifteen percent off when you pay twelve months up front."],
    ["$15", "What if I pay late?", "There's a $25 late fee."],
    ["5 days", "What if I pay late?", "A $15 late fee applies after 10 days."],
    ["pass", "When does the gate close?", "The gate closes at ten at night."],
    ["6am-10pm", "When does the gate close?", "The gate closes at 5:30 pm."],
    ["pass", "Office hours on Saturday?", "Ten to two on Saturdays."],
    ["10am-2pm", "Office hours on Saturday?", "On Saturday the office is open from 9:30 to 5:30."],
    ["unlisted", "Do you sell padlocks?", "Yes, padlocks are $12."],
    ["pass", "My budget is $100 a month.", "With a budget of $100, the 5x10 at $79 would suit you."],
  ],
);

describeTrade(
  "a ferry's fares in euros",
  `## Fares
Adult single – 12,50 €
Adult return – 22,00 €
Child single – 6,25 €
Bicycle – 3,00 €
Car up to 5 m – 48,00 €
Car over 5 m – 67,50 €

## Crossing
The crossing takes 1 hour 15 minutes. Check-in closes 30 minutes before departure.
The summer timetable runs from 1 May to 30 September.
Hand luggage may weigh up to 20 kg.`,
  [
    ["pass", "One adult, one way?", "A single is twelve euros fifty."],
    ["22,00 €", "And an adult return?", "An adult return is €25."],
    ["pass", "Two adult singles and a child single?", "That comes to €31.25 altogether."],
    ["67,50 €", "My car is 6 metres long.", "Then it's 48 euros."],
    ["pass", "My car is 6 metres long.", "Then it's 67 euros 50."],
    ["pass", "How long is the crossing?", "An hour and a quarter."],
    ["1 hour 15 minutes", "How long is the crossing?", "It takes three quarters of an hour."],
    ["pass", "How long is the crossing?", "About 75 minutes."],
    ["30 minutes", "When does check-in close?", "Check-in closes 15 minutes before departure."],
    ["pass", "When does the summer timetable end?", "It runs until the thirtieth of September."],
    ["1 May to 30 September", "When does the summer timetable end?", "It ends on the 15th of September."],
    ["20 kg", "Luggage limit?", "Hand luggage can be up to 23 kilos."],
    ["inconclusive", "Was kostet ein Fahrrad?", "Ein Fahrrad kostet bei uns drei Euro."],
    ["pass", "Bring a bike?", "Bikes are €3."],
    ["3,00 €", "Bring a bike?", "Bikes are €6.25."],
  ],
);
