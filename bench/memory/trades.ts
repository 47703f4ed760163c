export type Trade = { name: string; answers: string; desk: string; prices: [item: string, price: number][] };

const LISTS: [name: string, answers: string, desk: string, items: string][] = [
  [
    "garage",
    "Quotes",
    "Scheduling",
    "brake pads, oil change, wheel alignment, coolant flush, battery swap, tire rotation",
  ],
  [
    "clinic",
    "Billing",
    "Booking",
    "specialist copay, flu shot, sports physical, blood panel, allergy screen, travel vaccine",
  ],
  ["dentist", "Fees", "Reservations", "cleaning, whitening, filling, extraction, night guard, fluoride varnish"],
  ["salon", "Prices", "Booking", "haircut, balayage, blow dry, perm, manicure, beard trim"],
  ["vet", "Charges", "Scheduling", "rabies jab, microchip, claw clipping, neutering, worming, dental scale"],
  [
    "plumber",
    "Rates",
    "Booking",
    "drain clearing, tap washer, boiler inspection, leak tracing, toilet repair, radiator flush",
  ],
  ["gym", "Pricing", "Reservations", "guest pass, yoga class, locker rental, swim lesson, body scan, sauna session"],
  [
    "hotel",
    "Tariff",
    "Reservations",
    "breakfast buffet, valet parking, airport shuttle, laundry bag, spa entry, pet stay",
  ],
  [
    "law firm",
    "Fees",
    "Scheduling",
    "will drafting, lease review, notary stamp, trademark search, deed poll, demand letter",
  ],
  ["florist", "Prices", "Booking", "rose bouquet, orchid pot, funeral wreath, table garland, bridal posy, fern basket"],
  [
    "locksmith",
    "Quotes",
    "Scheduling",
    "key cutting, deadbolt fitting, safe cracking, lock rekey, fob coding, window latch",
  ],
  [
    "driving school",
    "Costs",
    "Booking",
    "theory course, motorway lesson, mock exam, parking drill, trailer training, skid pan",
  ],
];

export const TRADES: Trade[] = LISTS.map(([name, answers, desk, items], trade) => ({
  name,
  answers,
  desk,
  prices: items.split(", ").map((item, index) => [item, 47 + 23 * index + 3 * trade]),
}));
