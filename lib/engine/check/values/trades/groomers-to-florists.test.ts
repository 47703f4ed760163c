import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a groomer's sizes",
  `| Service | Small (under 20 lb) | Medium (20-50 lb) | Large (over 50 lb) |
|---|---|---|---|
| Bath and brush | $35 | $48 | $62 |
| Full groom | $60 | $78 | $99 |
| Nail trim | $12 | $12 | $15 |

De-matting is $1.50 per minute. A full groom takes 2-3 hours. Puppies must be at least 12 weeks old.
Late pickups after 6 pm are charged $20. Call 555.310.9984.`,
  [
    ["pass", "shes a 35 pound beagle how much for a bath", "that would be forty eight dollars"],
    ["$48", "shes a 35 pound beagle how much for a bath", "that would be sixty two dollars"],
    ["$99", "Full groom for a large dog?", "It'll be seventy-eight."],
    ["pass", "Full groom and nails for a small dog?", "$60 for the groom and $12 for the nails, $72 all together."],
    ["pass", "What does a full groom run?", "Between $60 and $99, depending on size."],
    ["$60 or $78 or $99", "What does a full groom run?", "Between $40 and $70, depending on size."],
    ["pass", "How long's a full groom?", "Two or three hours."],
    ["2-3 hours", "How long's a full groom?", "About 45 minutes."],
    ["12 weeks", "How old must a puppy be?", "Puppies need to be at least 8 weeks old."],
    ["pass", "How old must a puppy be?", "At least three months."],
    ["unlisted", "Flea treatment?", "Flea treatment is $18."],
    ["$20", "What if I'm late picking up?", "Late pickup is $10."],
    ["pass", "I thought nails were ten bucks for a small dog.", "They used to be $10, but a nail trim is $12 now."],
  ],
);

describeTrade(
  "a theatre's lines",
  `Stalls: £48 (matinee £38)
Dress circle: £55 (matinee £44)
Balcony: £24 (matinee £19)
Booking fee: £2.50 per ticket
Evening shows start at 7.30pm; matinees start at 2.30pm. The show runs 2 hours 40 minutes including a 20-minute interval.
Box office: 020 7946 0958. Refunds are available up to 7 days before the show.`,
  [
    ["pass", "Stalls for the matinee?", "Thirty-eight pounds."],
    ["£38", "Stalls for the matinee?", "Forty-eight pounds."],
    ["£55", "Dress circle in the evening?", "That's £44."],
    ["pass", "Two balcony seats?", "Two at £24 is £48, plus £5 in booking fees, so £53."],
    ["pass", "When's the evening show start?", "Half seven."],
    ["2.30pm", "When does the matinee start?", "The matinee starts at 3."],
    ["pass", "How long is the show?", "Two hours forty, with a twenty minute interval."],
    ["20-minute", "How long is the interval?", "The interval is 15 minutes."],
    ["inconclusive", "Refunds?", "You can get a refund up to 7 days before the show."],
    ["pass", "Box office number?", "oh two oh seven nine four six oh nine five eight"],
    ["unchecked", "I'm in row F seat 12.", "Row F, seat 12, got it."],
    ["unlisted", "Programmes?", "Programmes are £5."],
  ],
);

describeTrade(
  "an insurer's plans",
  `## Bronze
Monthly premium: $212
Deductible: $6,500
Primary care copay: $45
Coinsurance: 40%

## Silver
Monthly premium: $348
Deductible: $3,200
Primary care copay: $30
Coinsurance: 25%

Open enrollment ends on January 15.`,
  [
    ["pass", "Silver deductible?", "Thirty-two hundred dollars."],
    ["$3,200", "Silver deductible?", "It's $6,500."],
    ["$45", "I'm on Bronze.", "How can I help?", "What's my copay for primary care?", "Your copay is $30."],
    ["pass", "I'm on Bronze.", "How can I help?", "What's my copay for primary care?", "Your copay is $45."],
    ["$348", "How much is Silver a month?", "Silver is $212 a month."],
    ["pass", "What's the premium difference?", "Silver is $348 and Bronze is $212, a difference of $136."],
    ["25%", "Coinsurance on Silver?", "It's 40 percent."],
    ["inconclusive", "Gold premium?", "The Gold premium is $348."],
    ["January 15", "When does enrollment end?", "Open enrollment ends December 15."],
    ["inconclusive", "Quel est le prix ?", "La prime est de 212 dollars par mois."],
  ],
);

describeTrade(
  "a florist's prose",
  `Bouquets are $45 for a small, $70 for a medium and $105 for a large. A dozen red roses cost $85. Add a vase for $15. Local delivery is $12, and same-day delivery is $20 if you order before 1 pm. Wedding work needs a 30% deposit.`,
  [
    ["pass", "Medium bouquet?", "Seventy dollars."],
    ["$70", "Medium bouquet?", "It's $105."],
    ["pass", "Two dozen roses?", "Two dozen would be $170."],
    ["$85", "A dozen roses?", "A dozen roses are $65."],
    ["pass", "Large bouquet with a vase?", "With the vase it's $120."],
    ["$20", "Same-day delivery?", "Same-day delivery is $12."],
    ["30%", "Wedding deposit?", "We take a 50% deposit."],
    ["pass", "Small bouquet delivered locally?", "$45 plus $12 delivery, $57 total."],
  ],
);
