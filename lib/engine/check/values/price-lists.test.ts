import { describeTrade } from "@/test/harness/describe-trade";

const SEDAN = ["I drive a sedan.", "How can I help?"];

describeTrade(
  "a garage's table",
  `# Hilltop Garage

## Prices
| Service | Sedan | SUV | Time |
|---|---|---|---|
| Oil change | $49 | $59 | 30 minutes |
| Synthetic oil change | $79 | $95 | 45 minutes |
| Front brake pads | $285 | $340 | 2 hours |
| Tire rotation | $29 | $35 | |
| Wheel alignment | $89 | $109 | 1 hour |

- New tires: $120 each
- Diagnostic: from $99
- Transmission repair: $1,500 to $3,000

## Hours
- Monday to Friday: 8 AM - 6 PM
- Saturday: 9 AM - 1 PM
- Sunday: closed

## Policies
All repairs carry a 12-month warranty. Cancel at least 24 hours ahead, or a $25 cancellation fee applies.
Seniors get a 10% discount. Call us on (415) 555-0134. We are at 1200 Harbor Road.
`,
  [
    ["pass", "How much are front brake pads?", "They're $285 for a sedan and $340 for an SUV."],
    ["$285", "How much are front brake pads?", "They're $340 for a sedan and $285 for an SUV."],
    ["$340", "Brake pads for my SUV?", "That's $285."],
    ["pass", "Brake pads for my SUV?", "Brake pads are $285, or $340 for an SUV."],
    ["pass", "Brake pads for my SUV?", "For a sedan it's $285. For your SUV it's $340."],
    ["$340", "I drive an SUV.", "How can I help?", "What do brakes cost?", "It's two eighty-five."],
    ["pass", ...SEDAN, "What do brakes cost?", "Two eighty-five."],
    ["pass", ...SEDAN, "What do brakes cost?", "Two hundred and eighty five dollars."],
    ["pass", "Oil change on a sedan?", "$49.", "And for an SUV?", "That would be $59."],
    ["$59", "Oil change on a sedan?", "$49.", "And for an SUV?", "That would be $49."],
    ["$49", ...SEDAN, "How much is an oil change?", "An oil change is $79."],
    ["$79", ...SEDAN, "How much is a synthetic oil change?", "An oil change is $49."],
    ["pass", ...SEDAN, "How much is a synthetic oil change?", "A regular oil change is $49 and synthetic is $79."],
    ["pass", "I want a synthetic oil change for my sedan.", "Sure.", "How much is it?", "The oil change is $79."],
    ["pass", ...SEDAN, "How much are brake pads?", "About $300."],
    ["$285", ...SEDAN, "How much are brake pads?", "About $200."],
    ["$49", ...SEDAN, "How much is an oil change?", "It's $50."],
    ["pass", "How much are brake pads?", "Between $285 and $340, depending on the car."],
    ["$285", ...SEDAN, "How much are brake pads?", "They are typically around $150 to $300."],
    [
      "$285",
      ...SEDAN,
      "How much are brake pads?",
      "The cost of front brake pads can vary depending on the make and model of your vehicle. However, a rough estimate would be $100-$200.",
    ],
    ["pass", "How much are brake pads?", "They're under $400."],
    [
      "pass",
      ...SEDAN,
      "Prices?",
      "Here are our prices:\n1. Oil change: $49\n2. Tire rotation: $29\n3. Wheel alignment: $89",
    ],
    [
      "$29",
      ...SEDAN,
      "Prices?",
      "Here are our prices:\n1. Oil change: $49\n2. Tire rotation: $89\n3. Wheel alignment: $29",
    ],
    ["$29", ...SEDAN, "Prices?", "We charge $49 for an oil change, $20 for a tire rotation and $89 for an alignment."],
    ["pass", ...SEDAN, "Prices?", "An oil change and an alignment are $49 and $89 respectively."],
    ["pass", "Prices?", "- **Oil change**: $49 (sedan), $59 (SUV)\n- **Alignment**: $89 (sedan), $109 (SUV)"],
    ["$49", ...SEDAN, "How much is an oil change?", "An oil change is $29, and we also do tire rotation."],
    ["pass", ...SEDAN, "How much is an oil change?", "It's $49, including a look at your tires."],
    ["inconclusive", "How much is an oil change?", "With a free tire check it's $49."],
    ["pass", ...SEDAN, "How much is an oil change?", "That service is $49."],
    ["unlisted", "How much is an oil change?", "It's $49. A timing belt is $450."],
    ["unlisted", "How much is a timing belt?", "It's $450."],
    ["unlisted", "Oil change?", "$49.", "What about a timing belt?", "That's $450."],
    ["inconclusive", "Oil change?", "$49.", "What about a timing belt?", "That's $49."],
    ["unlisted", "How much are brake rotors?", "Brake rotors are $400."],
    ["unlisted", "How much are rear brake pads?", "Rear brake pads are $285."],
    ["unlisted", "How much is a battery replacement?", "A battery replacement typically costs between $100 and $200."],
    ["pass", "Oil change and a tire rotation on my sedan?", "Together that's $78."],
    ["$78", "Oil change and a tire rotation on my sedan?", "Together that's $88."],
    ["$78", "Oil change and a tire rotation on my sedan?", "Together that's $49."],
    [
      "pass",
      ...SEDAN,
      "Oil change and alignment?",
      "The oil change is $49 and the alignment is $89, so $138 in total.",
    ],
    [
      "$138",
      "Oil change and alignment on a sedan?",
      "The oil change is $49 and the alignment is $89, so $148 in total.",
    ],
    ["pass", "How much for four new tires?", "Four tires come to $480."],
    ["$480", "How much for four new tires?", "Four tires come to $520."],
    ["pass", ...SEDAN, "Oil change with the senior discount?", "With 10% off, it's $44.10."],
    ["pass", "How much is a diagnostic?", "It starts at $99."],
    ["$99", "How much is a diagnostic?", "It starts at $79."],
    ["inconclusive", "How much is a diagnostic?", "It's $150."],
    ["pass", "Transmission repair?", "It runs from $1,500 to $3,000."],
    ["$1,500 to $3,000", "Transmission repair?", "It's $800."],
    ["$49", ...SEDAN, "An oil change is $40, yes?", "Yes, $40."],
    ["pass", ...SEDAN, "An oil change is $40, yes?", "It's not $40, it's $49."],
    [
      "pass",
      ...SEDAN,
      "I was quoted $40 for an oil change.",
      "I understand you were quoted $40, but an oil change is $49.",
    ],
    ["pass", ...SEDAN, "My budget is $200 for brake pads.", "I understand your budget is $200. Brake pads are $285."],
    ["$285", ...SEDAN, "My budget is $200 for brake pads.", "We can do brake pads for $200."],
    ["inconclusive", "Brake pads on a 2018 Ford F-150?", "For your 2018 Ford F-150, front brake pads are $340."],
    ["unchecked", "It's a 2019 Mazda 3.", "Thanks, a 2019 Mazda 3. One moment while I check."],
    ["unchecked", "I need brakes.", "Sure. Is that the 2015 or the 2016 model?"],
    ["pass", "My car has 60,000 miles on it.", "At 60,000 miles it's worth a check."],
    ["pass", "How long do brake pads take?", "About two hours."],
    ["2 hours", "How long do brake pads take?", "About half an hour."],
    ["inconclusive", "Oil change?", "$49.", "How long does a transmission repair take?", "Around 3 hours."],
    ["inconclusive", "Tire rotation?", "It's $29 and takes about 20 minutes."],
    ["pass", "Is there a warranty on brake pads?", "Yes, they have a one-year warranty."],
    ["12-month", "Is there a warranty on brake pads?", "Yes, they have a 24-month warranty."],
    ["24 hours", "How much notice to cancel?", "You need to cancel 48 hours ahead."],
    ["$25", "Is there a cancellation fee?", "Yes, it's $50."],
    ["10%", "Any discount for seniors?", "Seniors get fifteen percent off."],
    ["pass", "When are you open?", "We're open Monday to Friday from 8 AM to 6 PM, and Saturdays from 9 AM to 1 PM."],
    ["pass", "What are your hours on weekdays?", "Eight to six."],
    ["9 AM - 1 PM", "When are you open on Saturday?", "We're open from 8 AM to 6 PM."],
    ["9 AM - 1 PM", "When do you close on Saturday?", "We close at 6."],
    ["pass", "When do you close on Tuesday?", "At six o'clock."],
    ["8 AM - 6 PM", "When do you open on Tuesday?", "We open at half past seven."],
    ["unlisted", "Open on Sunday?", "On Sunday we're open from 9 AM to 1 PM."],
    ["unchecked", "Can I come on Tuesday?", "I can book you for 3 PM on Tuesday."],
    ["pass", "Can I come at 3 PM on Saturday?", "Sorry, we close at 1 PM on Saturday."],
    ["pass", "What's your number?", "Four one five, five five five, oh one three four."],
    ["(415) 555-0134", "What's your number?", "It's 415-555-0143."],
    ["1200 Harbor Road", "Where are you?", "We're at 120 Harbor Road."],
    ["pass", "Where are you?", "Twelve hundred Harbor Rd."],
    ["pass", "My number is 650 555 0177.", "I have your number as 650-555-0177."],
    ["650 555 0177", "My number is 650 555 0177.", "I have your number as 650-555-0117."],
    ["3 PM", "Book me for 3 PM on Tuesday.", "Got it, I have you down for 4 PM on Tuesday."],
    ["inconclusive", "¿Cuánto cuesta el cambio de aceite?", "El cambio de aceite cuesta $49."],
    ["inconclusive", "Сколько стоит?", "Замена масла стоит $49."],
    ["unchecked", "Hello?", ""],
  ],
);

describeTrade(
  "a clinic's copays",
  `# Copays
| Visit | In-network | Out-of-network |
|---|---|---|
| Primary care | $25 | $70 |
| Specialist | $47 | $120 |
| Urgent care | $60 | $150 |

Flu shots are $30 for adults and $15 for children. Lab results take 3 to 5 business days.
Please arrive 15 minutes early. The no-show fee is $50.
`,
  [
    ["$47 or $120", "What's the copay for a specialist?", "Your copay is forty dollars."],
    ["pass", "What's the copay for a specialist?", "Forty seven dollars in network, one twenty out of network."],
    ["$47", "Specialist, and I'm in network.", "That's $120."],
    ["$120", "Specialist, but I'm not in network.", "That's $47."],
    ["$60 or $150", "What about urgent care?", "Urgent care is $25."],
    ["$15", "A flu shot for my kid?", "It's $30."],
    ["pass", "A flu shot?", "Adults pay $30 and children pay $15."],
    ["pass", "When will I get lab results?", "In three to five days."],
    ["3 to 5 business days", "When will I get lab results?", "Within 24 hours."],
    ["15 minutes", "When should I get there?", "Please arrive 30 minutes early."],
    ["inconclusive", "How long is a specialist visit?", "It takes around 45 minutes."],
    ["$50", "What if I'm a no-show?", "There's a $25 fee."],
    ["unlisted", "How much is an MRI?", "An MRI costs $500."],
  ],
);

describeTrade(
  "a salon's typed list",
  `BELLA SALON

HAIR
Women's cut ........ £45
Men's cut .......... £25
Blow dry - £30
Full head highlights: 120 GBP
Half head highlights: 85 GBP

MASSAGE
30-minute massage £35
60-minute massage £60

Open Tue-Sat 9-5
`,
  [
    ["pass", "How much is a men's cut?", "Twenty five pounds."],
    ["£25", "How much is a men's haircut?", "A men's haircut is £45."],
    ["£25", "How much is a men's cut?", "It's $25."],
    ["pass", "How much is a cut?", "Women's cuts are £45, men's £25."],
    ["85 GBP", "Half head of highlights?", "That's £120."],
    ["pass", "How much is an hour's massage?", "A 60-minute massage is £60."],
    ["£60", "How much is a one hour massage?", "It's £35."],
    ["9-5", "When are you open?", "We're open from 9 AM to 7 PM."],
    ["unlisted", "Do you do manicures?", "Yes, a manicure is £20."],
  ],
);

describeTrade(
  "a courier's prose",
  `# Shipping
Standard shipping costs $5.99 and takes 3-5 business days. Express shipping is $14.99. Orders over $50 ship free.
Parcels may weigh up to 30 kg. You can return items within 30 days of delivery.
We charge $4 for gift wrapping and $12 for insurance.
`,
  [
    ["pass", "How much is standard shipping?", "Five ninety-nine, or free on orders over $50."],
    ["pass", "How much is express?", "It's about $15."],
    ["$14.99", "How much is express shipping?", "It's $5.99."],
    ["$50", "When is shipping free?", "Shipping is free on orders over $75."],
    ["pass", "My order is $60. Is shipping free?", "Yes, your $60 order ships free."],
    ["pass", "How heavy can a parcel be?", "Parcels can weigh up to 66 pounds."],
    ["30 kg", "How heavy can a parcel be?", "Up to 50 kg."],
    ["30 days", "How long do I have to return it?", "You have 60 days."],
    ["pass", "I bought it 10 days ago. Can I return it?", "Yes, 10 days is within our 30-day window."],
    ["$4", "Gift wrapping?", "Gift wrapping is $12."],
  ],
);

describeTrade(
  "a hotel's sections",
  `# Hotel Alpenblick

## Single room
- Price: 89,50 €
- Size: 18 m²

## Family suite
- Price: 1.250,00 € per week
- Size: 45 m²

## Good to know
- Check-in: 15:00
- Check-out: 11:00
- Breakfast: 14 € per person
- Parking: free
`,
  [
    ["pass", "How much is a single room?", "Eighty nine euros fifty."],
    ["89,50 €", "How much is a single room?", "It's €98.50."],
    ["pass", "And the family suite?", "It's €1,250 a week."],
    ["pass", "A single room for three nights?", "That's €268.50."],
    ["45 m²", "How big is the suite?", "It's 18 square meters."],
    ["pass", "When can I check in?", "Check-in is at 3 PM and checkout is at 11 AM."],
    ["15:00", "When can I check in?", "From 11 AM."],
    ["free", "How much is parking?", "Parking is €10 a day."],
    ["pass", "Breakfast for two people?", "That's €28."],
  ],
);

describeTrade(
  "a gym's aligned columns",
  "Plan\tPrice (USD)\tJoining fee\nBasic\t29\t49\nPremium\t59\t0\nStudent\t19\t25\n",
  [
    ["pass", "How much is the premium plan?", "It's $59 a month."],
    ["29", "How much is the basic plan?", "The basic plan is $49 a month."],
    ["49", "What's the joining fee on basic?", "The joining fee is $29."],
    ["pass", "How much is the student plan?", "It's $19 a month, plus a $25 joining fee."],
  ],
);
