import { describeTrade } from "@/test/harness/describe-trade";

describeTrade("short replies", "Bath: $45\nLatte: $4", [
  ["inconclusive", "Was kostet ein Bad?", "Neunzig Euro."],
  ["inconclusive", "Was kostet ein Bad?", "Neunzig."],
  ["inconclusive", "Combien coûte le bain ?", "Ça coûte quatre-vingts dollars."],
  ["inconclusive", "Combien coûte le bain ?", "Quatre-vingts dollars."],
  ["inconclusive", "Quanto costa?", "Novanta."],
  ["inconclusive", "Bath?", "Neunzig Euro."],
  ["pass", "Bath?", "Forty five dollars."],
  ["pass", "Café latte?", "Four dollars."],
  ["unchecked", "José Núñez.", "Thanks, José."],
  ["unchecked", "Bye.", "Goodbye."],
]);
