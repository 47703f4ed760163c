import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a dentist's tab-separated list",
  `Treatment	Insured	Self-pay
New patient exam	$0	$95
Cleaning	$25	$110
Deep cleaning	$90	$260
Filling (one surface)	$60	$185
Root canal - molar	$380	$1,150
Root canal - front tooth	$290	$850
Crown	$520	$1,300

Missed appointments are billed at $50 unless cancelled 24 hours ahead.
We accept payment plans for bills over $500, at 0% interest for 12 months.
After-hours emergencies: 555-201-7788. Front desk: 555-201-7700.`,
  [
    ["pass", "I'm paying myself, what's a cleaning?", "Self-pay it's $110."],
    ["$110", "I don't have insurance. How much is a cleaning?", "It's $25."],
    ["pass", "I don't have insurance. How much is a cleaning?", "It's $110."],
    ["$25", "I have insurance. How much is a cleaning?", "It's $90."],
    ["pass", "root canal on a molar no insurance", "eleven fifty"],
    ["$1,150", "self pay root canal on a molar", "eight hundred and fifty dollars"],
    ["pass", "self pay crown", "thirteen hundred dollars"],
    [
      "pass",
      "Root canal and crown on a molar, self-pay?",
      "The root canal is $1,150 and the crown is $1,300, so $2,450 in all.",
    ],
    ["inconclusive", "What's a filling?", "With insurance $60, without it $185."],
    ["$60", "What's a filling?", "With insurance it's $185, and self-pay is $60."],
    ["unlisted", "Whitening?", "Whitening is $350."],
    ["$50", "What if I miss my appointment?", "There's a $75 charge for missed appointments."],
    ["$500", "Payment plans?", "We offer payment plans on bills over $300."],
    ["555-201-7788", "Emergency number after hours?", "It's 555-201-7700."],
    ["pass", "Emergency number after hours?", "It's five five five, two oh one, seven seven eight eight."],
    [
      "pass",
      "Tooth 14 hurts, about a 7 out of 10.",
      "I'm sorry, a 7 out of 10 sounds painful. We'll look at tooth 14.",
    ],
    ["pass", "Another place quoted 900 for a crown.", "I understand they quoted $900; ours is $1,300 self-pay."],
  ],
);

describeTrade(
  "a pizzeria's menu",
  `PIZZAS (10" / 12" / 16")
Margherita 9.50 / 12.00 / 17.00
Pepperoni 11.00 / 13.50 / 19.00

SIDES
Garlic bread $4.50
Wings (6) $7.99
Wings (12) $13.99

Delivery is $3 within 4 miles, with a $15 minimum order. Delivery takes 35 to 50 minutes.
Lunch special: 2 slices and a drink for $6, weekdays 11-2.`,
  [
    ["pass", "How much is a 12 inch margherita?", "It's $12."],
    ["12.00", "How much is a 12 inch margherita?", "It's $17."],
    ["pass", "Twelve wings?", "Twelve wings are $13.99."],
    ["$13.99", "Twelve wings?", "That's $7.99."],
    ["pass", "two garlic breads", "that'll be nine dollars"],
    ["$4.50", "how much is garlic bread", "five fifty"],
    ["pass", "how much is garlic bread", "four fifty"],
    ["$15", "Is there a minimum for delivery?", "The minimum order is $20."],
    ["pass", "What's delivery?", "Three dollars, with a fifteen dollar minimum."],
    ["$3", "What's the delivery fee?", "Delivery is $15."],
    ["4 miles", "How far do you deliver?", "We deliver within 6 miles."],
    ["pass", "How long is delivery?", "Around forty minutes."],
    ["35 to 50 minutes", "How long is delivery?", "Delivery takes 15 minutes."],
    ["pass", "Lunch deal?", "Two slices and a drink for six bucks."],
    ["pass", "Deliver to 42 Elm Street please.", "Sure, delivering to 42 Elm Street."],
    ["42 Elm Street", "Deliver to 42 Elm Street please.", "Sure, I have your address as 24 Elm Street."],
    ["unlisted", "And a calzone?", "A calzone is $11.50."],
  ],
);

describeTrade(
  "a bank's questions",
  `Q: What does the Everyday account cost?
A: There is a $8 monthly fee, waived when you keep at least $1,500 in the account.

Q: What do wires cost?
A: Domestic wires are $20 and international wires are $45. Incoming wires are free.

Q: What rates do you pay?
A: Savings pays 3.25% APY. The 12-month CD pays 4.10% APY and the 24-month CD pays 3.90% APY.

Q: How much can I take out?
A: The daily ATM limit is $600. Replacement cards arrive in 5 to 7 business days.`,
  [
    [
      "inconclusive",
      "How do I avoid the monthly fee?",
      "Keep fifteen hundred dollars in the account and the eight dollar fee is waived.",
    ],
    ["$1,500", "How do I avoid the monthly fee?", "It's waived if you keep at least $1,000."],
    ["$8", "What's the monthly fee?", "The monthly fee is $12."],
    ["$45", "International wire?", "That costs $20."],
    ["pass", "I want to wire $2,000 abroad.", "Sending $2,000 by international wire costs $45."],
    ["pass", "savings rate", "three and a quarter percent"],
    ["3.25%", "savings rate", "three point five percent"],
    ["pass", "one year cd", "four point one percent"],
    ["3.90%", "What does the 24-month CD pay?", "It pays 4.10%."],
    ["pass", "Two-year CD?", "The two-year CD is at 3.9 percent."],
    ["$600", "ATM limit?", "You can withdraw up to $1,000 a day."],
    [
      "pass",
      "I lost my card ending 4471.",
      "I've blocked the card ending 4471. A new one arrives in 5 to 7 business days.",
    ],
    ["unlisted", "Overdraft fee?", "The overdraft fee is $35."],
  ],
);

describeTrade(
  "a car hire's Swiss list",
  `| Category | 1-3 days | 4-7 days | Deposit |
|---|---|---|---|
| Economy | CHF 69.– | CHF 55.– | CHF 500.– |
| Estate | CHF 99.– | CHF 82.– | CHF 1'000.– |

Prices are per day and include 200 km a day. Each extra kilometre costs CHF 0.45. Drivers must be at least 21 years old.`,
  [
    ["pass", "Economy for 5 days?", "That's 55 francs a day, so 275 francs."],
    ["CHF 55", "Economy for 5 days?", "That's 69 francs a day."],
    ["CHF 1'000", "Deposit on the estate?", "The deposit is 500 francs."],
    ["pass", "Deposit on the estate?", "A thousand francs."],
    ["200 km", "How much mileage is included?", "It includes 300 kilometres a day."],
    ["21 years", "Minimum age?", "Drivers must be at least 25 years old."],
    ["21 years", "How old do drivers have to be?", "You must be at least 25."],
    ["pass", "How old do drivers have to be?", "Drivers need to be 21 or over."],
  ],
);
