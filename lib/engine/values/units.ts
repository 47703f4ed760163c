/** Speech seldom tells one country's dollar from another's, so they are one currency. */
export const CURRENCIES = new Map(
  Object.entries({
    dollar: "$ us$ usd cad aud nzd sgd hkd dollar dollars buck bucks",
    euro: "€ eur euro euros",
    pound: "£ gbp pound pounds quid",
    rupee: "₹ rs rs. inr rupee rupees",
    yen: "¥ jpy cny yen yuan",
    franc: "chf franc francs",
    krone: "kr sek nok dkk kronor kroner",
    peso: "mx$ mxn peso pesos",
    real: "r$ brl reais",
    zloty: "zł pln zloty",
    dirham: "aed dirham dirhams",
    rand: "zar rand",
    naira: "₦ ngn naira",
  }).flatMap(([currency, names]) => names.split(" ").map((name) => [name, currency] as const)),
);

/** Whose dollar it is, where a sign, a code or a word says so. */
export const DOLLAR_COUNTRIES = new Map(
  [
    "us,us$,usd,american",
    "ca,c,cad,canadian",
    "au,a,aud,australian",
    "nz,nzd,new zealand",
    "sg,s,sgd,singapore",
    "hk,hkd,hong kong",
  ].flatMap((row) => row.split(",").map((name, _, [country]) => [name, country] as const)),
);

export const KILOGRAMS_PER_POUND = 0.45359237;

/** Each row is a unit's names, then its size in the base unit. A ton or a gallon has two sizes in common use. */
const DIMENSIONS: Record<string, [string, ...number[]][]> = {
  time: [
    ["second,seconds,sec,secs", 1 / 60],
    ["minute,minutes,min,mins", 1],
    ["hour,hours,hr,hrs,h", 60],
    ["day,days,night,nights", 1440],
    ["week,weeks,wk,wks", 10_080],
    ["month,months", 43_800],
    ["year,years,yr,yrs", 525_600],
  ],
  weight: [
    ["mg,milligram,milligrams", 1e-6],
    ["g,gram,grams", 1e-3],
    ["kg,kgs,kilo,kilos,kilogram,kilograms", 1],
    ["oz,ounce,ounces", KILOGRAMS_PER_POUND / 16],
    ["lb,lbs", KILOGRAMS_PER_POUND],
    ["ton,tons", 907.18474, 1000],
    ["t,tonne,tonnes,metric tons", 1000],
  ],
  length: [
    ["mm,millimeters,millimetres", 1e-3],
    ["cm,centimeters,centimetres", 0.01],
    ["m,meter,meters,metre,metres", 1],
    ["km,kilometer,kilometers,kilometre,kilometres", 1000],
    ["inch,inches", 0.0254],
    ["ft,foot,feet", 0.3048],
    ["yard,yards", 0.9144],
    ["mi,mile,miles", 1609.344],
  ],
  area: [
    ["sq ft,sqft,square feet,square foot", 0.09290304],
    ["m²,sqm,square meters,square metres", 1],
    ["acre,acres", 4046.856],
  ],
  volume: [
    ["ml,milliliters,millilitres", 1e-3],
    ["l,liter,liters,litre,litres", 1],
    ["qt,quart,quarts", 0.946353],
    ["gal,gallon,gallons", 3.785412, 4.54609],
  ],
  speed: [
    ["km/h,kph,kilometers per hour,kilometres per hour", 1],
    ["mph,miles per hour,miles an hour", 1.609344],
  ],
  data: [
    ["mb,megabytes", 1],
    ["gb,gigabytes,gigs", 1e3],
    ["tb,terabyte,terabytes", 1e6],
  ],
  bandwidth: [
    ["mbps,megabits", 1],
    ["gbps,gigabit,gigabits", 1e3],
  ],
  temperature: [["°,°f,°c,degrees", 1]],
  pressure: [["psi", 1]],
};

export const UNITS = new Map(
  Object.entries(DIMENSIONS).flatMap(([dimension, units]) =>
    units.flatMap(([names, ...scales]) => names.split(",").map((name) => [name, { dimension, scales }] as const)),
  ),
);
