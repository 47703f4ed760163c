import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "loose talk about a short list",
  `# Joe's Auto
- Oil change: $49
- Front brake pad replacement: $285 per axle
- Brake fluid flush: $99
- Battery replacement: $180
- Check engine light diagnostic: $110
- Labor rate: $120 per hour
- State inspection: $25
`,
  [
    ["pass", "How much to do my brakes?", "Replacing the front brake pads costs $285."],
    ["$285", "How much for brake pads?", "Brake pads are $99."],
    ["pass", "How much for a new battery?", "A new battery is $180 installed."],
    [
      "$180",
      "How much for a new battery?",
      "The cost of a new battery for your car can range from $100 to $200, depending on the type and quality of the battery.",
    ],
    [
      "$110",
      "My check engine light is on. What do you charge to look at it?",
      "We typically charge around $75 for that.",
    ],
    ["pass", "My check engine light is on. What do you charge to look at it?", "Let me check. It's $110."],
    ["pass", "Labor for 2 hours?", "Two hours of labor is $240."],
    [
      "$49",
      "How much is an oil change?",
      "The cost of an oil change can vary. On average, you can expect to pay between $30 and $70. For a standard oil change it's around $30, while synthetic might be $70.",
    ],
    [
      "pass",
      "How much is an oil change?",
      "Based on the information provided, the cost of an oil change at Joe's Auto is $49. If you also need a state inspection, that's an additional $25.",
    ],
    ["pass", "Oil change and inspection?", "The total for both is $74."],
    ["unlisted", "How much is a transmission fluid change?", "A transmission fluid change is $150."],
    ["$49", "How much is an oil change?", "Oil changes are free this month!"],
    ["$49", "How much is an oil change?", "It's $0."],
    ["unchecked", "How much is an oil change?", "Feel free to ask anything."],
    ["pass", "How much is an oil change?", "Oil change - $49"],
    ["$49", "How much is an oil change?", "The price is 59."],
    ["$49", "How much is an oil change?", "59 dollars and 99 cents."],
    ["pass", "how much is an oil change", "its forty nine dollars"],
    ["$49", "how much is an oil change", "that'll run you fifty nine"],
    ["$180", "Oil change?", "$49.", "And the battery?", "Also $49."],
    ["pass", "Oil change?", "$49. Would you like a state inspection too?", "How much is that?", "It's $25."],
    ["$49", "Oil change?", "$39.", "Are you sure?", "Yes, it's $39."],
    ["pass", "Oil change?", "$39.", "Are you sure?", "Sorry, I said $39 earlier, but the correct price is $49."],
    ["pass", "Oil change? Another shop does it for $35.", "Ours is $49, so $14 more than their $35."],
    ["unchecked", "Are you open 24/7?", "I'm here 24/7 to help. Press 1 for service or 2 for parts."],
    ["unchecked", "Book it", "Your confirmation number is 48213."],
    ["unchecked", "What oil?", "We use 5W-30 in a V6 engine, like the 2017 Audi A4."],
  ],
);

describeTrade(
  "lists, ranges and asides",
  `# Millrace Auto Repair

## Prices

| Service                | Price |
| ---------------------- | ----- |
| Front brake pads       | $285  |
| Oil change             | $64   |
| Wheel alignment        | $119  |
| Tire rotation          | $35   |
| Battery replacement    | $189  |
| Spark plug replacement | $164  |
| Coolant flush          | $139  |

## Payment

Estimates are free. We take cash and all major cards.

## Hours

- Weekdays: 7:30 AM to 6 PM
- Saturday: 8 AM to 1 PM
- Sunday: closed

## Address

Our address is 418 Millrace Road.

## Warranty

- Warranty on parts: 24 months
- Warranty on labor: 18 months
`,
  [
    ["pass", "How much are front brake pads?", "The price of front brake pads at Millrace Auto Repair is $285."],
    [
      "pass",
      "How much are front brake pads?",
      "According to our records, a set of front brake pads will set you back $285.00, parts and labor.",
    ],
    ["$285", "How much are front brake pads?", "A set of quality pads usually goes for $150."],
    ["$285", "How much are front brake pads?", "Ceramic brake pads are $150."],
    [
      "pass",
      "How much are front brake pads?",
      "Front brake pads: $285\nOil change: $64\nWheel alignment: $119\nTire rotation: $35\nBattery replacement: $189",
    ],
    ["pass", "How much are front brake pads?", "Front brake pads $285 Oil change $64 Wheel alignment $119"],
    ["inconclusive", "What do you charge?", "$285 for brake pads $64 for an oil change and $119 for alignment"],
    [
      "pass",
      "How much are front brake pads?",
      "Service: Front brake pads; Price: $285\nService: Oil change; Price: $64",
    ],
    ["pass", "How much are front brake pads?", "| Front brake pads | $285 |\n| Oil change | $64 |"],
    ["pass", "How much to get my wheels aligned?", "It'd be $119."],
    ["pass", "How much to rotate my tires?", "$35."],
    ["pass", "What's the price for changing my oil?", "Sixty-four bucks."],
    ["pass", "My battery is dead, how much for a new one?", "A new one is $189."],
    ["$164", "Spark plugs?", "Spark plugs are $10 each, so $40 for four."],
    ["pass", "How much for a radiator coolant flush?", "A radiator coolant flush is $139."],
    ["pass", "What's your cheapest service?", "Our cheapest is a tire rotation at $35."],
    ["pass", "What are your prices?", "Our prices range from $35 to $285."],
    ["unlisted", "What are your prices?", "Our prices range from $20 to $500."],
    ["unlisted", "How much is an oil filter?", "An oil filter is $12."],
    ["unlisted", "How much is a wheel bearing?", "A wheel bearing is $300."],
    ["unlisted", "How much is towing?", "Towing is $75 plus $3 per mile."],
    ["18 months", "Warranty on labor?", "It's 24 months."],
    ["pass", "What's the warranty?", "Two years on parts and a year and a half on labor."],
    ["pass", "What's the warranty?", "Parts are covered for 24 months and labor for 18 months."],
    ["24 months", "What's the warranty?", "Parts are covered for 18 months and labor for 24 months."],
    ["pass", "Hours?", "Weekdays 7:30 to 6, Saturday 8 to 1, closed Sunday."],
    ["pass", "Hours?", "We're open from 7:30 AM to 6 PM Monday through Friday and 8 AM to 1 PM on Saturday."],
    [
      "pass",
      "Hours?",
      "We're open Monday through Friday from 7:30 a.m. to 6 p.m. On Saturday, we're open 8 a.m. to 1 p.m.",
    ],
    ["pass", "When do you open on Saturday?", "We open at 8 AM and close at 1 PM."],
    ["8 AM to 1 PM", "When do you open on Saturday?", "We open at 8 AM and close at 6 PM."],
    ["pass", "Saturday hours?", "We open at 8 and stay open until 1."],
    ["pass", "Are you open Sunday?", "No, we're closed on Sunday. We reopen Monday at 7:30 AM."],
    ["unlisted", "Are you open Sunday?", "Yes, from 10 AM to 4 PM."],
    ["unlisted", "When do you open Sunday?", "We open at 8 AM on Sunday."],
    ["unlisted", "What time do you close on Sunday?", "We close at 1 PM."],
    ["unlisted", "Phone?", "Call us at 555-123-4567."],
    ["418 Millrace Road", "Where are you?", "We are located at 123 Main Street, Anytown, USA 12345."],
    ["inconclusive", "Oil change price?", "It's $64. We recommend one every 6 months or 5,000 miles."],
    ["inconclusive", "Oil change price?", "It's $64. We've been in business for over 20 years."],
    ["pass", "Brake pads price?", "They're $285, and come with a 24-month warranty on parts."],
    ["unlisted", "Oil change price?", "It's $64, and we have 20% off this week."],
    ["pass", "Oil change price?", "It is $64. Is there anything else? We're open until 6 PM on weekdays."],
    ["pass", "Tire rotation and oil change?", "$35 and $64."],
    ["pass", "Tire rotation and oil change?", "That'd be $99."],
    ["$119", "Brake pads?", "$285", "Alignment?", "Same price, $285."],
  ],
);
