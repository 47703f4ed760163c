import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a plumber's rate card",
  `# Summit Plumbing — rate card
Call-out fee ...... $85 (waived if you go ahead with the work)
Hourly labor ...... $110/hr
After-hours labor ...... $165/hr
Drain cleaning ...... $150–$275
Water heater install (40 gal) ...... $1,350
Water heater install (50 gal) ...... $1,595
Toilet replacement ...... $425 + parts

We serve homes within 25 miles of Denver. Our work is guaranteed for 2 years.
Office: 303.555.0188, Mon–Fri 7am–5pm`,
  [
    ["pass", "What's the call out fee?", "Our call-out fee is eighty-five dollars."],
    ["$85", "What do you charge to come out?", "The call-out fee is $110."],
    ["pass", "What's your hourly rate?", "It's $110 an hour, or $165 after hours."],
    ["$165", "What's the after hours rate?", "After hours it's $110 an hour."],
    ["pass", "Drain cleaning?", "Usually $150 to $275."],
    ["$150–$275", "Drain cleaning?", "Usually $99 to $199."],
    ["pass", "A 50 gallon water heater?", "That's $1,595 installed."],
    ["$1,595", "A 50 gallon water heater?", "That's thirteen fifty."],
    ["pass", "Water heater?", "A 40-gallon is $1,350 and a 50-gallon is $1,595."],
    ["pass", "New toilet?", "$425 plus parts."],
    ["2 years", "Any guarantee?", "We guarantee our work for 5 years."],
    ["pass", "Office number?", "It's 303-555-0188."],
    ["pass", "When are you open?", "7 AM to 5 PM on weekdays."],
    ["25 miles", "How far do you travel?", "We serve homes within 50 miles."],
    ["unlisted", "Garbage disposal?", "A garbage disposal install is $300."],
  ],
);

describeTrade(
  "plans across the top of a table",
  `# Lumen Mobile plans
| | Starter | Plus | Max |
|---|---|---|---|
| Monthly price | $15 | $30 | $55 |
| Data | 5 GB | 20 GB | 100 GB |
| Extra line | $12 | $20 | $35 |
| Contract | 1 month | 12 months | 24 months |

Activation is a one-time $10. Late payments incur a 1.5% charge.`,
  [
    ["pass", "How much is the Plus plan?", "Plus is $30 a month."],
    ["$30", "How much is the Plus plan?", "It's $55."],
    ["$55", "How much is Max?", "Max is $30 per month."],
    ["pass", "How much is Max?", "It's $55."],
    ["pass", "How much data on Starter?", "Starter has five gigs."],
    ["20 GB", "How much data on Plus?", "You get 100 GB."],
    ["$35", "An extra line on Max?", "An extra line is $20."],
    ["pass", "Plans?", "Starter is $15, Plus is $30 and Max is $55 a month."],
    ["$15", "Plans?", "Starter is $30, Plus is $15 and Max is $55 a month."],
    ["24 months", "How long is the Max contract?", "It's a one year contract."],
    ["$10", "Activation fee?", "Activation is $25."],
    ["1.5%", "What if I pay late?", "There's a 5% late charge."],
    ["pass", "Starter with activation?", "Your first bill is $25: $15 for the plan and $10 for activation."],
  ],
);
