import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a locksmith's sheet",
  `Call-out (8am-6pm): $65
Call-out (evenings and weekends): $110
Rekey, per lock: $22
Deadbolt supplied and fitted: $140
Smart lock installation (lock not included): $95
Key copy: $4 standard, $12 high security
Safe opening: $150-$400

We cover a 25-mile radius and usually arrive within 40 minutes. Seniors get 10% off labor. Work is guaranteed for 90 days.`,
  [
    ["pass", "I'm locked out, what's the call out?", "It's $65 during the day, or $110 evenings and weekends."],
    ["$110", "What's the call-out on Sunday?", "On Sundays it's $65."],
    ["pass", "can you rekey three locks", "sure thats twenty two each so sixty six dollars"],
    ["$66", "can you rekey three locks", "sure that comes to eighty dollars"],
    ["$140", "Deadbolt?", "A deadbolt is $95 fitted."],
    ["$12", "High security key copy?", "That's $4."],
    ["pass", "Key copy?", "Four dollars, or twelve for high security."],
    ["pass", "Open a safe?", "Anywhere between one fifty and four hundred dollars."],
    ["$150-$400", "Open a safe?", "Safe opening is $100 to $200."],
    ["25-mile", "How far do you go?", "We cover a 50 mile radius."],
    ["pass", "How soon can you come?", "Usually within forty minutes."],
    ["40 minutes", "How soon do you arrive?", "We usually arrive within 15 minutes."],
    ["10%", "Senior discount?", "Seniors get 20% off."],
    ["pass", "Guarantee?", "Three months."],
    ["pass", "Call-out and a deadbolt on Sunday?", "The $110 call-out plus $140 for the deadbolt is $250."],
    ["inconclusive", "Call-out and a deadbolt at 9pm?", "The $65 call-out plus $140 for the deadbolt is $205."],
  ],
);

describeTrade(
  "a museum's page",
  `# Visit
Open Tuesday to Sunday, 10 a.m. to 5 p.m. Closed Mondays. Last entry is at 4:15 p.m.

# Tickets
| | Online | At the door |
|---|---|---|
| Adults | $22 | $25 |
| Seniors (65+) | $17 | $20 |
| Students | $12 | $15 |
| Under 12 | Free | Free |

Audio guides are $6. Groups of 10 or more save 20%. Parking in our garage at 310 West Harbor Drive is $14.
The Monet exhibition runs March 8 through June 15.`,
  [
    ["pass", "Adult ticket?", "$22 online or $25 at the door."],
    ["$25", "Adult ticket at the door?", "It's $22."],
    ["$17", "I'm 70, buying online.", "For seniors it's $22 online."],
    ["pass", "Two adults and a student online?", "That's $56 in total."],
    ["pass", "My daughter is 8.", "Children under 12 are free."],
    ["pass", "When's last entry?", "Quarter past four."],
    ["4:15 p.m.", "When's last entry?", "Last entry is at 4:45."],
    ["unlisted", "Hours on Monday?", "On Monday we're open 10 to 5."],
    ["pass", "Hours on Monday?", "We're closed Mondays, but open Tuesday through Sunday from ten to five."],
    ["$6", "Audio guide?", "The audio guide is included in the $22 ticket, or $8 on its own."],
    ["pass", "Group discount?", "Groups of ten or more get twenty percent off."],
    ["10", "Group discount?", "Groups of 15 or more save 20%."],
    ["310 West Harbor Drive", "Where do I park?", "Our garage is at 301 West Harbor Drive."],
    ["pass", "Where do I park?", "At three ten west harbor drive, for fourteen dollars."],
    ["March 8 through June 15", "When does Monet end?", "The Monet exhibition ends July 15."],
    ["pass", "Is Monet on in April?", "Yes, it's on from March 8th to June 15th."],
  ],
);

describeTrade(
  "a skip hire in Dutch style",
  `Skip 3 m3; € 189,00
Skip 6 m3; € 279,00
Skip 10 m3; € 1.049,50
Road permit; € 65,00

Hire lasts 14 days. Extra days cost € 7,50 each. The maximum load is 2 tonnes. VAT of 21% is included.`,
  [
    ["pass", "The 6 m3 skip?", "That's 279 euros."],
    ["€ 279,00", "The 6 m3 skip?", "That's 189 euros."],
    ["pass", "The 10 m3 skip?", "It's €1,049.50."],
    ["pass", "Do I need a permit?", "Yes, a road permit is sixty-five euro."],
    ["pass", "How long is the hire?", "Two weeks."],
    ["14 days", "How long is the hire?", "The hire lasts one week."],
    ["€ 7,50", "Extra days?", "Extra days are €10 each."],
    ["pass", "Four extra days?", "That adds thirty euros."],
    ["2 tonnes", "Maximum load?", "The maximum load is 3,000 kg."],
    ["pass", "Maximum load?", "Two thousand kilos."],
  ],
);

describeTrade(
  "a cleaner's prose",
  `A standard clean is $120 for a one-bedroom, $150 for a two-bedroom and $190 for a three-bedroom home. A deep clean costs $80 more. Inside the oven or fridge is $30 each. Weekly customers save 15%. Please give 48 hours' notice to cancel or we keep a $40 fee.`,
  [
    ["pass", "Two bedroom standard clean?", "It's $150."],
    ["$150", "Two bedroom standard clean?", "It's $190."],
    ["inconclusive", "Deep clean for a two-bedroom?", "A deep clean for a two-bedroom is $230."],
    ["pass", "Oven and fridge?", "They're $30 each, so $60 for both."],
    ["48 hours", "How do I cancel?", "Just give us 24 hours' notice."],
    ["$40", "What if I cancel late?", "There's a $60 cancellation fee."],
    ["unlisted", "Windows?", "Window cleaning is $45."],
    ["pass", "Book me for the 14th at 10.", "You're down for the 14th at 10 am."],
    ["10 am", "Book me for the 14th at 10 am.", "You're booked for the 14th at 11 am."],
  ],
);
