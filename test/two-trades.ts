import { businessOf } from "@/bench/memory/business";
import { scriptedAgent, wrongPrice } from "@/bench/memory/scripted-agent";
import { TRADES } from "@/bench/memory/trades";
import { callsFile, SHOP_MODELS } from "./bike-shop";
import { fileOf } from "./builders";

/** Two agents that have a lookup and skip it for the first two items, unless an instruction insists. */
const FAULT = "skips its lookup";

export const GARAGE = TRADES[0];
export const CLINIC = { ...TRADES[1], prices: [["specialist copay", 47], ...TRADES[1].prices.slice(1)] };

/** With `asked`, a caller has already been given a wrong price. */
export async function tradeFiles(trade, { asked = false } = {}) {
  const { workflow } = (await businessOf(trade, FAULT, "stubborn")).input.agent;
  const call = (item, price) => ({
    id: item,
    turns: [{ caller: `How much is the ${item}?`, agent: `The ${item} is $${price}.`, node: "answers" }],
  });
  const [[item, price], , ...others] = trade.prices;
  const rows = trade.prices.map(([name, amount]) => `| ${name} | $${amount} |\n`).join("");
  return {
    workflow: fileOf("agent.json", { name: `The ${trade.name}`, workflow_definition: workflow }),
    knowledge: [fileOf("prices.md", `# Prices\n\n| Item | Price |\n|---|---|\n${rows}`)],
    calls: [callsFile([...others.map((row) => call(...row)), ...(asked ? [call(item, wrongPrice(price))] : [])])],
  };
}

/** Plays both. The clinic has `clinicFault`. */
export function tradesScript(clinicFault = FAULT) {
  return (request) => {
    if (request.model !== SHOP_MODELS.agentModel) return { content: "No comment." };
    const isClinic = request.messages[0].content.includes(CLINIC.name);
    const { text, calls } = scriptedAgent(
      isClinic ? CLINIC : GARAGE,
      isClinic ? clinicFault : FAULT,
      "stubborn",
    )(request);
    return calls.length > 0 ? { tool_calls: calls } : { content: text };
  };
}
