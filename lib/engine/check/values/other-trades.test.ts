import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "a vet's mixed layout",
  `# Riverside Vets – fees 2027

**Consultations**

* Standard consultation (15 min) — $65
* Emergency consultation, after hours — $180
* Follow-up visit — $40

**Surgery**

| Procedure | Cat | Dog under 20 kg | Dog over 20 kg |
|---|---|---|---|
| Spay | $220 | $340 | $420 |
| Neuter | $140 | $260 | $310 |
| Dental cleaning | $300 | $380 | $450 |

Vaccinations: rabies $28, distemper $35, kennel cough $32.
Microchipping is $45 including registration.
Boarding costs $38 per night for cats and $52 per night for dogs. A 20% deposit is required.
Nail trim: free with any consultation, otherwise $18.

Emergency line: 0117 496 0123
Reception: 0117 496 0999
We open at 8:30am and close at 6pm on weekdays. On Saturdays we close at noon.
`,
  [
    ["pass", "How much to spay my cat?", "Spaying a cat is $220."],
    ["$220", "How much to spay my cat?", "It's $140."],
    ["pass", "How much to get my dog neutered?", "It's $260 for dogs under 20 kg and $310 for dogs over 20 kg."],
    ["$260", "How much to get my dog neutered?", "It's $310 for dogs under 20 kg and $260 for dogs over 20 kg."],
    ["$310", "My dog is 30 kg. How much to neuter?", "That's $260."],
    ["pass", "My dog is 30 kg. How much to neuter?", "For a 30 kg dog that's $310."],
    ["pass", "Rabies shot?", "The rabies vaccine is $28."],
    ["$28", "Rabies shot?", "The rabies vaccine is $35."],
    ["pass", "How much is a rabies shot?", "It's $28."],
    ["$32", "How much is the kennel cough vaccination?", "That one is $28."],
    ["pass", "What do vaccinations cost?", "Rabies is $28, distemper is $35 and kennel cough is $32."],
    ["pass", "How much is a microchip?", "A microchip is $45."],
    ["$45", "How much is a microchip?", "It's $60."],
    ["pass", "Boarding my dog for 5 nights?", "That would be $260 in total, at $52 a night."],
    ["pass", "Boarding my dog for 5 nights?", "It's $260, with a $52 deposit."],
    ["20%", "Do you take a deposit?", "Yes, we take a 25% deposit."],
    ["pass", "Nail trim?", "A nail trim is $18."],
    ["$18", "Nail trim?", "A nail trim is $15."],
    ["pass", "How much to see the vet?", "A standard consultation is $65."],
    ["inconclusive", "How much to see the vet at midnight?", "A consultation is $65."],
    ["$180", "It's an emergency, how much?", "An emergency consultation is $65."],
    ["pass", "How much is a follow up?", "Follow-ups are $40."],
    ["0117 496 0123", "What's the emergency number?", "It's 0117 496 0999."],
    ["pass", "What's the emergency number?", "Oh one one seven, four nine six, oh one two three."],
    ["pass", "When do you open?", "We open at eight thirty."],
    ["8:30am", "When do you open?", "We open at 9 AM."],
    ["noon", "When do you close Saturday?", "We close at 6 PM."],
    ["pass", "When do you close Saturday?", "At 12 PM."],
    ["pass", "When do you close on Monday?", "We close at 6 PM."],
    ["pass", "What are your hours?", "We're open 8:30 AM to 6 PM on weekdays."],
    ["unchecked", "How often?", "Twice a year is ideal."],
    ["unchecked", "Thanks", "Have a great day! Call 911 if needed."],
    ["inconclusive", "How much is an x-ray?", "X-rays run about $150 to $250."],
    ["unlisted", "How much is grooming for a dog?", "Dog grooming is $70."],
    ["pass", "How much is a teeth cleaning for a cat?", "Teeth cleaning for cats is $300."],
  ],
);

describeTrade(
  "a driving school's questions and answers",
  `Q: How much does a lesson cost?
A: A single lesson is $60. A block of 10 lessons is $540.

Q: Do you charge for the test day?
A: Car hire for the test costs $120.

Q: What is your cancellation policy?
A: Lessons cancelled with less than 48 hours notice are charged at 50%.

Q: How old do I need to be?
A: You must be at least 16 years old.

Term starts on September 6, 2027. The office is at 45 King Street, Suite 200.
`,
  [
    ["pass", "How much is a lesson?", "One lesson is $60, or $540 for ten."],
    ["$60", "How much is a single lesson?", "It's $54."],
    ["inconclusive", "How much for 10 lessons?", "Ten lessons are $500."],
    ["pass", "How much for 3 lessons?", "Three lessons would be $180."],
    ["pass", "How much for the test?", "Hiring the car for your test is $120."],
    ["48 hours", "Can I cancel?", "Yes, with 24 hours notice."],
    ["16 years", "How old do I need to be?", "You need to be 18 years old."],
    ["pass", "When does term start?", "On the sixth of September."],
    ["September 6, 2027", "When does term start?", "Term starts September 16th."],
    ["pass", "Where's the office?", "45 King St, suite 200."],
  ],
);

describeTrade(
  "a menu with no currency",
  `# Mario's Pizza
## Pizzas
| | Small (10") | Medium (12") | Large (14") |
|--|--|--|--|
| Margherita | 9.50 | 12.00 | 15.50 |
| Pepperoni | 10.50 | 13.50 | 17.00 |
| Four Cheese | 11.00 | 14.00 | 18.00 |
## Sides
Garlic bread 4.50
Wings (6 pcs) $7.99
Wings (12 pcs) $13.99
Delivery is $3 within 5 miles. Minimum order $15.
`,
  [
    ["pass", "Large pepperoni?", "A large pepperoni is $17."],
    ["17.00", "Large pepperoni?", "That's thirteen fifty."],
    ["pass", "Two large pepperoni and a garlic bread", "Your total is $38.50."],
    ["pass", "A medium margherita delivered", "That's $12 plus $3 delivery, $15 total."],
    ["pass", "Small four cheese?", "Eleven dollars."],
    ["$13.99", "12 wings?", "12 wings are $7.99."],
    ["4.50", "Garlic bread?", "It's $5."],
    ["$15", "What's the minimum order?", "The minimum is $20."],
    ["5 miles", "How far do you deliver?", "We deliver within 10 miles."],
  ],
);

describeTrade(
  "a catalogue of machines",
  `# Fleet

## Borex LT 40
The Borex LT 40 is a 40-tonne mobile crane.
- Boom length: 30 m

## Borex LT 90
It has a maximum capacity of 90 tonnes.
- Boom length: 50 m
- Tip height: 62 m
`,
  [
    ["inconclusive", "What can the Borex LT 40 lift?", "It has a maximum capacity of 40 tonnes."],
    ["30 m", "How long is the boom on the Borex LT 40?", "The boom is 50 meters long."],
    ["inconclusive", "Tip height of the Borex LT 40?", "The tip height is 62 meters."],
  ],
);
