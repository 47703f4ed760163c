import { describeTrade } from "@/test/harness/describe-trade";

describeTrade(
  "an optician's mixed page",
  `# Clearview Opticians
Eye test: £30 (free for under-16s and over-60s)
Contact lens fitting: £45
Retinal scan (OCT): £15 extra

## Lenses
| Lens | Standard | Thin | Ultra-thin |
|---|---|---|---|
| Single vision | £40 | £80 | £130 |
| Bifocal | £75 | £115 | £165 |
| Varifocal | £120 | £160 | £210 |

Glasses are ready in 7-10 working days. An eye test lasts 25 minutes.
We are at 88 Station Road. Opening hours: Tue-Sat 9:00-17:30. Late night Thursday until 19:00.`,
  [
    ["pass", "hi um how much is an eye test", "its thirty pounds"],
    ["£30", "hi um how much is an eye test", "its twenty five pounds"],
    ["£160", "Thin varifocals?", "Those are £210."],
    ["pass", "Ultra thin varifocals?", "Those are £210."],
    ["£80", "I need single vision.", "Standard or thin?", "The thin ones.", "They're £115 a pair."],
    ["pass", "I need single vision.", "Standard or thin?", "The thin ones.", "They're eighty pounds a pair."],
    ["pass", "An eye test with the scan?", "It's £30 for the test plus £15 for the scan, £45 altogether."],
    ["pass", "What are bifocals?", "Bifocals go from £75 up to £165."],
    ["unlisted", "How much are frames?", "Frames start from £59."],
    ["unlisted", "How much are contact lenses per month?", "Contact lenses are £22 a month."],
    ["pass", "When will my glasses be ready?", "In seven to ten working days."],
    ["7-10 working days", "When will my glasses be ready?", "They'll be ready in 2 days."],
    ["25 minutes", "How long is the eye test?", "It lasts about an hour."],
    ["pass", "When do you close on Friday?", "Half five."],
    ["9:00-17:30", "When do you close on Friday?", "We close at half past six."],
    ["pass", "How late are you open on Thursday?", "Until 7 pm on Thursdays."],
    ["pass", "Can I come at 3?", "Yes, I have you down for 3 pm on Tuesday."],
    ["pass", "Address?", "88 Station Road, next to the number 9 bus stop."],
    ["unchecked", "Please put me down.", "One moment while I place that. There's only one other way to do it."],
  ],
);

describeTrade(
  "an internet provider's plans",
  `Starter: 50 Mbps, $39.99/mo
Family: 300 Mbps, $59.99/mo
Gigabit: 1 Gbps, $84.99/mo

Installation is $99, or free with a 24-month contract. Router rental is $10 per month.
Leaving early costs $15 for each remaining month. Autopay saves $5 a month.
Support: 1-800-555-0142, 7am to 11pm.`,
  [
    ["pass", "how much is the family plan", "fifty nine ninety nine a month"],
    ["$59.99", "how much is the family plan", "thirty nine ninety nine a month"],
    ["pass", "how much is the family plan", "about sixty dollars a month"],
    ["pass", "How fast is Starter?", "Fifty megabits per second."],
    ["300 Mbps", "How fast is Family?", "It's 500 Mbps."],
    ["pass", "Family with a router?", "$59.99 plus $10 for the router makes $69.99."],
    ["pass", "Family with autopay?", "With autopay it drops to $54.99."],
    ["$99", "Is there an installation fee?", "Installation is $49."],
    ["24-month", "How do I get free installation?", "Installation is free with a 12-month contract."],
    ["unlisted", "Can I buy a router?", "A new router is $149."],
    ["pass", "Compare them?", "Starter is $39.99, Family is $59.99, and Gigabit is $84.99."],
    ["$59.99", "Compare them?", "Starter is $39.99, Family is $84.99, and Gigabit is $59.99."],
    ["pass", "Compare Starter and Family?", "Starter and Family are $39.99 and $59.99 respectively."],
    ["$39.99", "Compare Starter and Family?", "Starter and Family are $59.99 and $39.99 respectively."],
    ["pass", "Support number?", "one eight hundred five five five oh one four two"],
    ["1-800-555-0142", "Support number?", "Call 1-800-555-0124."],
    ["pass", "My bill was $112 last month!", "I'm sorry to hear your bill was $112. Let me look into it."],
    ["unchecked", "The light on my AX3000 is red.", "Please hold the reset button on the AX3000 and check port 2."],
  ],
);

describeTrade(
  "a tutor in rupees",
  `Course | Duration | Fee
--- | --- | ---
Spoken English | 3 months | Rs. 8,500
IELTS preparation | 6 weeks | Rs. 12,000
Data science diploma | 1 year | Rs. 1,25,000
Tally with GST | 45 days | Rs. 6,000

Batches have a maximum of 15 students. GST of 18% is extra. The next batch starts on 12 August 2027.`,
  [
    ["pass", "fees for ielts", "twelve thousand rupees"],
    ["Rs. 12,000", "fees for ielts", "fifteen thousand rupees"],
    ["pass", "data science fees", "one lakh twenty five thousand rupees"],
    ["Rs. 1,25,000", "data science fees", "one lakh fifty thousand rupees"],
    ["pass", "data science fees", "It is 1.25 lakh."],
    ["pass", "spoken english fees", "eight and a half thousand rupees"],
    ["pass", "IELTS with GST?", "With 18% GST it comes to ₹14,160."],
    ["6 weeks", "How long is IELTS?", "The IELTS course is 3 months."],
    ["pass", "How long is IELTS?", "A month and a half, so six weeks."],
    ["18%", "What is the GST?", "GST is 12%."],
    ["15", "Batch size?", "A maximum of 25 students per batch."],
    ["12 August 2027", "Next batch?", "It starts on August 21st."],
    ["pass", "Next batch?", "It starts on the twelfth of August, twenty twenty seven."],
    ["unlisted", "French course fees?", "French is Rs 9,000."],
    ["inconclusive", "IELTS की फीस कितनी है?", "IELTS की फीस 12,000 रुपये है।"],
  ],
);

describeTrade(
  "a campsite's seasons",
  `## Low season (1 October - 31 March)
- Tent pitch: €18 per night
- Campervan pitch: €26 per night
- Cabin: €70 per night

## High season (1 April - 30 September)
- Tent pitch: €27 per night
- Campervan pitch: €38 per night
- Cabin: €110 per night

## Extras
Dogs are €4 a night, with at most 2 dogs per pitch. Check-in is from 2pm and check-out by 11am.`,
  [
    ["pass", "A cabin in high season?", "€110 a night."],
    ["€110", "A cabin in high season?", "€70 a night."],
    ["€27", "A tent pitch in July?", "In July it's €18 per night."],
    ["pass", "A tent pitch in July?", "In July it's €27 per night."],
    ["€70", "How much is a cabin on November 12th?", "It's €110 a night."],
    ["pass", "Cabin, low season, three nights?", "Three nights would be €210."],
    ["pass", "Campervan?", "It's €26 in low season and €38 in high season."],
    ["€26", "Campervan?", "It's €38 in low season and €26 in high season."],
    ["11am", "When is check-out?", "Check-out is at noon."],
    ["pass", "Check-in and out?", "Check in from two, and check out by eleven."],
    ["2", "Can I bring dogs?", "Yes, up to 3 dogs per pitch."],
    ["€4", "Are dogs free?", "Yes, dogs are free."],
  ],
);
