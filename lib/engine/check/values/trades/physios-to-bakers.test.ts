import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a physio's fees",
  `**Initial assessment** (60 min) — $130
**Follow-up** (30 min) — $75
**Sports massage** — $55 for 30 minutes, $95 for 60 minutes
**Block of 5 follow-ups** — $340

Clinic hours: Mon, Wed, Fri 7am–3pm; Tue, Thu 11am–8pm.
Cancellations with less than 24 hours' notice are charged at 50%. We're at Suite 4, 1200 Lakeview Boulevard.`,
  [
    ["pass", "first time here what does the assessment cost", "a hundred and thirty dollars for the hour"],
    ["$75", "And a follow up?", "Follow-ups are $85."],
    ["pass", "Hour-long massage?", "A 60-minute sports massage is $95."],
    ["inconclusive", "Is the block cheaper?", "Five follow-ups would be $375, and the block is $340, so you save $35."],
    ["pass", "Open Thursday evening?", "Yes, until 8 pm."],
    ["7am–3pm", "When do you close on Friday?", "On Friday we close at 8 pm."],
    ["pass", "Cancellation policy?", "With under 24 hours' notice we charge half, that's 50%."],
    ["pass", "Address?", "twelve hundred lakeview boulevard suite four"],
    ["unlisted", "Acupuncture?", "Acupuncture is $80 a session."],
    ["pass", "I had surgery 6 weeks ago.", "Six weeks after surgery is a good time to start."],
  ],
);

describeTrade(
  "a taxi firm's routes",
  `| From town to | Saloon | Minibus |
|---|---|---|
| Heathrow | £85 | £130 |
| Gatwick | £110 | £160 |
| Luton | £60 | £95 |

Waiting time is £20 per hour after the first 30 minutes. Child seats are £5. Minibuses take up to 8 passengers. Between midnight and 5am fares are 25% higher.`,
  [
    ["pass", "To Gatwick?", "£110 in a saloon or £160 for the minibus."],
    ["£130", "Minibus to Heathrow?", "That's £160."],
    ["pass", "Saloon to Luton and back?", "£60 each way, so £120 return."],
    ["pass", "Saloon to Luton at 3am?", "It's 25% more at that hour, so £75."],
    ["unlisted", "Stansted?", "Stansted is £120."],
    ["inconclusive", "Stansted?", "Stansted is £110."],
    ["8", "How many fit in the minibus?", "It takes up to 12 passengers."],
    ["£20", "Waiting charges?", "Waiting is £30 an hour."],
    ["pass", "Pick me up at 6:45 am on May 3rd.", "Booked for May 3rd at quarter to seven in the morning."],
    ["unchecked", "Flight BA 249 into Terminal 5.", "Thanks, BA 249, Terminal 5."],
    ["£85", "Saloon to Heathrow was 70 last year, still the same?", "Yes, still £70."],
  ],
);

describeTrade(
  "a software plan's notes",
  `- The Team plan costs $12 per user per month, or $120 per user per year.
- The Business plan costs $24 per user per month.
- Every plan has a 14-day free trial.
- Team includes 100 GB of storage and Business includes 1 TB.
- Nonprofits receive a 30% discount.
- Refunds are issued within 5 business days.`,
  [
    ["pass", "Team plan?", "Twelve dollars per user a month."],
    ["$24", "Business plan?", "It's $20 per user."],
    ["$120", "Team, yearly?", "It's $144 per user per year."],
    ["pass", "Team for 10 users?", "That's $120 a month for ten users."],
    ["pass", "Business for 15 people?", "It would be $360 a month."],
    ["14-day", "Free trial?", "Yes, a 30-day free trial."],
    ["pass", "Free trial?", "Yes, two weeks."],
    ["100 GB", "Storage on Team?", "Team includes 1 TB."],
    ["pass", "Storage on Business?", "One terabyte."],
    ["pass", "We're a nonprofit, Business price?", "With 30% off it's $16.80 per user."],
    ["unlisted", "Enterprise?", "Enterprise starts at $49 per user."],
    ["5 business days", "When do I get my refund?", "Refunds take 10 business days."],
  ],
);

describeTrade(
  "a bakery in reais",
  `Bolo pequeno (small cake): R$ 65,00
Bolo grande (large cake): R$ 140,00
Cupcakes (box of 6): R$ 42,90
Orders need 3 days' notice.`,
  [
    ["pass", "Large cake?", "It's 140 reais."],
    ["R$ 140,00", "Large cake?", "It's R$ 65."],
    ["pass", "Box of cupcakes?", "R$42.90 for six."],
    ["3 days", "How much notice do you need?", "We need one week's notice."],
    ["inconclusive", "Quanto custa o bolo grande?", "O bolo grande custa R$ 140,00."],
  ],
);
