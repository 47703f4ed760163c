import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findValues } from "./find-values";
import { sameValue } from "./same-value";

const only = (text) => {
  const values = findValues(text);
  expect(values, text).toHaveLength(1);
  return values[0];
};

describe("findValues", () => {
  it.each([
    [
      "amount",
      "$285",
      "two hundred and eighty-five dollars",
      "285 USD",
      "285 US$",
      "USD 285.00",
      "two eighty five bucks",
    ],
    ["amount", "$88", "S$88", "A$88", "NZ$ 88", "HK$88.00", "CAD$88", "eighty-eight Singapore dollars"],
    ["amount", "C$50", "CA$50", "50 CAD", "fifty Canadian dollars", "fifty dollars"],
    ["amount", "R$50", "50 reais"],
    ["amount", "MX$50", "fifty Mexican pesos"],
    ["amount", "$47.50", "forty seven dollars and fifty cents", "47,50 $"],
    ["amount", "€1,250.50", "1.250,50 €", "1 250,50 €", "EUR 1250.5", "€1'250.50", "1 250,5 €"],
    ["amount", "$1,200", "twelve hundred dollars", "$1.2k", "one thousand two hundred dollars"],
    ["amount", "₹1,50,000", "Rs. 150000", "1.5 lakh rupees"],
    ["time", "16:30", "4:30 p.m.", "half past four", "four thirty pm", "4.30pm", "half past 4 in the afternoon"],
    ["time", "8:45 AM", "a quarter to nine", "08:45", "eight forty-five in the morning"],
    ["time", "12:00", "noon", "12 PM", "twelve o'clock"],
    ["time", "9 AM to 5 PM", "09:00-17:00", "9–5pm", "nine to five pm"],
    ["date", "2027-03-21", "March 21st", "the twenty-first of March", "21 Mar 2027", "3/21/2027", "21.03.2027"],
    ["duration", "90 minutes", "an hour and a half", "1.5 hours", "one hour thirty minutes", "1h 30m"],
    ["duration", "12 months", "one year", "a 12-month", "365 days"],
    ["duration", "2-3 days", "two to three business days", "between 2 and 3 days"],
    ["measure", "23 kg", "50 lbs", "twenty three kilos"],
    ["percentage", "12.5%", "twelve point five percent"],
    ["phone", "(415) 555-0134", "+1 415 555 0134", "555-0134", "call four one five, triple five, oh one three four"],
    ["address", "418 Millrace Road", "418 millrace rd", "four eighteen Millrace Road"],
    ["count", "3 rooms", "three rooms"],
  ])("reads every spelling of the %s %s", (kind, first, ...others) => {
    expect(only(first).kind).toBe(kind);
    for (const other of others) expect(sameValue(only(first), only(other)), other).toBe(true);
  });

  it.each([
    ["$40", "€40"],
    ["$40", "R$40"],
    ["HK$40", "US$40"],
    ["C$50", "fifty US dollars"],
    ["AUD 50", "NZ$50"],
    ["$40", "$40.50"],
    ["4 AM", "4 PM"],
    ["$40 to $50", "$40"],
    ["March 3, 2026", "March 3, 2027"],
    ["415-555-0134", "650-555-0134"],
    ["12 Elm Street", "12 Oak Street"],
    ["5 miles", "5 km"],
  ])("tells %s from %s", (a, b) => {
    expect(sameValue(only(a), only(b))).toBe(false);
  });

  it.each([
    "a 2018 Honda Civic",
    "an F-150 with a V6",
    "One moment, that one is fine",
    "1. Greet\n2. Ask",
    "open 24/7",
    "twice a year",
    "since 1998",
  ])("finds no value in %j", (text) => expect(findValues(text)).toEqual([]));

  it("gives spans of the text, in order and without overlap", () => {
    const word = fc.constantFrom(
      ..."two eighty five hundred and a half $ € 12 3.50 1,000 to - pm dollars March hours oh point Elm Street . , İ".split(
        " ",
      ),
    );
    const text = fc.array(word, { maxLength: 14 }).map((words) => words.join(" "));
    const property = fc.property(text, (written) => {
      let end = 0;
      for (const value of findValues(written)) {
        expect(value.start).toBeGreaterThanOrEqual(end);
        expect(written.slice(value.start, value.end)).toBe(value.text);
        expect(sameValue(value, value), value.text).toBe(true);
        end = value.end;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it("reads any amount in English or German notation", () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 1e9 }),
      fc.constantFrom("en-US", "de-DE", "fr-FR"),
      (cents, locale) => {
        const written = (cents / 100).toLocaleString(locale, { style: "currency", currency: "EUR" });
        expect(only(`It is ${written} today.`).readings).toContain(cents / 100);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
