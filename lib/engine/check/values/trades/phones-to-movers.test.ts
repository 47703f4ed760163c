import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a phone repairer's models",
  `| Model | Screen | Battery | Charging port |
|---|---|---|---|
| iPhone 13 | $179 | $79 | $69 |
| iPhone 13 Pro | $229 | $89 | $69 |
| iPhone 14 | $199 | $89 | $75 |
| Galaxy S22 | $219 | $85 | $65 |
| Galaxy S23 | $249 | $95 | $65 |
| Pixel 7 | $169 | $75 | $59 |

Most repairs take 30-45 minutes. All repairs carry a 6-month warranty.
Students get 15% off with ID. Diagnostics cost $29, waived if you go ahead with the repair.`,
  [
    ["pass", "Screen for an iPhone 13?", "An iPhone 13 screen is $179."],
    ["$179", "Screen for an iPhone 13?", "An iPhone 13 screen is $229."],
    ["$229", "i cracked my iphone thirteen pro screen", "thats one seventy nine"],
    ["pass", "i cracked my iphone thirteen pro screen", "thats two twenty nine"],
    ["$95", "Battery on a Galaxy S23?", "The battery is $85."],
    ["pass", "battery on a galaxy s twenty three", "ninety five dollars"],
    ["unlisted", "Screen for an iPhone 15?", "The iPhone 15 screen is $279."],
    ["inconclusive", "Screen for an iPhone 15?", "The iPhone 15 screen is $199."],
    [
      "pass",
      "I have a Pixel 7.",
      "What's wrong with it?",
      "It won't charge, I think it's the port.",
      "That repair is $59.",
    ],
    [
      "$59",
      "I have a Pixel 7.",
      "What's wrong with it?",
      "It won't charge, I think it's the port.",
      "That repair is $75.",
    ],
    ["inconclusive", "Screen and battery for an iPhone 14?", "Both together are $288."],
    ["inconclusive", "Screen and battery for an iPhone 14?", "Both together are $268."],
    ["pass", "How long do repairs take?", "Usually thirty to forty five minutes."],
    ["30-45 minutes", "How long do repairs take?", "Repairs take 2 to 3 hours."],
    ["6-month", "Is there a warranty?", "Yes, a one-year warranty."],
    ["pass", "Is there a warranty?", "Yes, six months."],
    ["pass", "I'm a student, iPhone 14 screen?", "It's $199, or $169.15 with the 15% student discount."],
    ["pass", "What do screens cost?", "Screens range from $169 to $249 depending on the model."],
    ["unlisted", "Camera repair on a Pixel 7?", "The camera repair is $120."],
    ["inconclusive", "Camera repair on a Pixel 7?", "The camera repair is $169."],
  ],
);

describeTrade(
  "a nursery's bullet points",
  `# Little Oaks Nursery
**Fees**
* Babies (under 2): $92/day, $410/week
* Toddlers (2-3): $84/day, $375/week
* Preschool (3-5): $76/day, $340/week
* Registration: $150, non-refundable
* Late pickup: $1 per minute after 6:00 pm
* Sibling discount: 10%

**Good to know**
* Drop-off is from 7:15 am.
* We have 12 children per class.
* Children must be fever-free for 24 hours before returning.
* We close for winter break on December 23 and reopen on January 3.
* Phone: (555) 014-2290`,
  [
    ["pass", "Weekly rate for toddlers?", "It's $375 a week."],
    ["$375", "Weekly rate for toddlers?", "It's $410 a week."],
    ["$84", "Daily rate for toddlers?", "It's $375 a day."],
    ["$92", "How much for babies?", "Babies are $84 a day or $410 a week."],
    ["pass", "How much for preschool, three days?", "Three days at $76 is $228."],
    ["pass", "Is registration 150?", "Yes, it's $150."],
    ["$150", "I paid 100 to register last time, is it the same?", "Yes, registration is still $100."],
    ["pass", "I paid 100 to register last time, is it the same?", "You paid $100 then, but it's $150 now."],
    ["7:15 am", "What time is drop-off?", "Drop-off starts at quarter to seven."],
    ["pass", "What time is drop-off?", "From quarter past seven."],
    ["12", "How big are classes?", "There are 15 children per class."],
    ["January 3", "When do you reopen?", "We reopen on January 5th."],
    ["pass", "When do you reopen?", "On the third of January."],
    ["pass", "My number is 555 867 5309.", "Thanks, I have your number as 555-867-5309."],
    ["555 867 5309", "My number is 555 867 5309.", "Thanks, I have your number as 555-867-5390."],
    ["pass", "What if I'm 10 minutes late for pickup?", "It's a dollar a minute, so $10."],
    ["$1", "What's the late pickup fee?", "It's $2 per minute."],
    ["unchecked", "My son was born in 2023.", "Lovely, so he'd join us in 2026."],
  ],
);

describeTrade(
  "a mover's terms",
  `RATES
2 movers + truck ........ $139/hr
3 movers + truck ........ $189/hr
4 movers + truck ........ $239/hr
Piano ................... $250 flat
Stairs .................. $40 per flight

TERMS
There is a 3 hour minimum. A deposit of $100 holds your date.
Cancel at least 72 hours ahead for a full refund.
Moves over 50 miles are charged $2.50 per mile.
We cannot move any single item heavier than 600 lbs.`,
  [
    ["pass", "Three movers?", "Three movers and a truck are $189 an hour."],
    ["$189", "Three movers?", "Three movers and a truck are $139 an hour."],
    ["pass", "two movers for four hours", "that would be five hundred fifty six dollars"],
    ["$556", "two movers for four hours", "that would be six hundred dollars in total"],
    ["pass", "Can you do a piano?", "Yes, for a flat two fifty."],
    ["3 hour", "Is there a minimum?", "Yes, a two hour minimum."],
    ["$100", "Do I pay a deposit?", "We take a $150 deposit."],
    ["pass", "Cancellation?", "Cancel three days ahead for a full refund."],
    ["72 hours", "Cancellation?", "Cancel 24 hours ahead for a full refund."],
    ["50 miles", "Long distance?", "Moves over 100 miles are $2.50 a mile."],
    ["pass", "Long distance?", "Past fifty miles it's two fifty a mile."],
    ["600 lbs", "Can you move a heavy safe?", "We can move items up to 800 pounds."],
    ["pass", "Can you move a heavy safe?", "We can move items up to six hundred pounds."],
    ["pass", "I have two flights of stairs.", "That adds $80."],
    ["unlisted", "Do you pack?", "Packing is $55 an hour."],
    ["pass", "Roughly what's four movers?", "Roughly $240 an hour."],
    ["$239", "Roughly what's four movers?", "Roughly $200 an hour."],
  ],
);
