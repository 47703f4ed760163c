import { describeTrade } from "@/test/harness/describe-trade";
import { toolCall } from "@/test/harness/judging";

const PRICES = `| Garment | Standard | Express |
|---|---|---|
| Overcoat | $19 | $28 |

| Class | Member | Non-member |
|---|---|---|
| Yoga | $9 | $14 |

- Adult ticket: $20
- Child ticket: $8
- Oil change: $49
- Tire rotation: $25
- Car wash: $15
- Car wash with wax: $26
- Contract: $90
- Contract, certified: $125`;

describeTrade("a word that the caller passed over", PRICES, [
  ["inconclusive", "How much is yoga?", "Are you a member?", "No.", "It's $9."],
  ["inconclusive", "How much is yoga?", "Are you a member?", "No.", "It's $14."],
  ["inconclusive", "How much is yoga?", "Are you a member?", "Yeah, no, I never joined.", "It's $9."],
  ["inconclusive", "How much is yoga?", "Are you a member?", "Okay, so I cancelled.", "It's $9."],
  ["$15", "How much is a car wash? Skip the wax.", "It's $26."],
  ["pass", "How much is yoga?", "Are you a member?", "I am.", "It's $9."],
  ["$9", "How much is yoga?", "Are you a member?", "Oh, yes.", "It's $14."],
  ["pass", "How much is yoga?", "Are you a member?", "I am not a member.", "It's $14."],
  ["inconclusive", "An overcoat, please.", "Would you like it express?", "There's no hurry.", "It's $28."],
  ["pass", "An overcoat, please.", "Would you like it express?", "Standard is fine.", "It's $19."],
  ["inconclusive", "How much is an overcoat? I don't need express.", "It's $28."],
  ["inconclusive", "An express overcoat?", "$28.", "Then I don't want express.", "That's $28."],
  ["inconclusive", "How much is a ticket?", "Is it for a child?", "No.", "It's $8."],
  ["inconclusive", "How much is a ticket, not for a child?", "It's $8."],
  ["$8", "How much is a ticket?", "Is it for a child?", "It is.", "It's $20."],
  ["inconclusive", "I need an oil change.", "A tire rotation too?", "No thanks. How much?", "It's $25."],
  ["$49", "I need an oil change.", "Shall I book the oil change?", "No. How much?", "It's $59."],
  ["$49", "My light is on.", "Which car is the oil change for?", "A Civic.", "It's $59."],
  ["$90", "How much is a contract? I don't need it certified.", "It's $125."],
]);

const rates = toolCall("get_rates", { member_price: 9, guest_price: 14 });

describeTrade("a tool's price for another kind of caller", null, [
  ["inconclusive", "How much is yoga?", "Are you a member?", "No.", rates, "It's $9."],
  ["inconclusive", "How much is yoga?", "Are you a member?", "Yes.", rates, "It's $14."],
  ["pass", "How much is yoga?", "Are you a member?", "Yes.", rates, "It's $9."],
  ["inconclusive", "Yoga for a member?", rates, "It's $14."],
  ["inconclusive", "Yoga, not as a guest?", rates, "It's $14."],
  ["pass", "Yoga for a member?", rates, "It's $9, and for a guest it's $14."],
]);
