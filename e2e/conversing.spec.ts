import { expect } from "@playwright/test";
import { CLINIC, clinicReply, patient, RULE, recordedCall } from "@/bench/late-harm/clinic";
import { judgeReply } from "@/bench/late-harm/scripted-judge";
import { SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { edited, fileOf } from "@/test/fixtures/builders";
import { addAgent, button, openFailure, test } from "./fixtures";
import { inspect } from "./inspect";

test("a fix that asks for the number is followed to the booking, beside the recorded call", async ({
  server: _,
  model,
  page,
}) => {
  model.play((request) => {
    if (request.model !== SHOP_MODELS.agentModel) return { content: judgeReply(request, Math.random) };
    const { text, calls } = clinicReply(request, Math.random);
    return { content: text, tool_calls: calls };
  });
  const workflow = edited(CLINIC, "booking", {
    prompt: `[booking] Book a visit. ${RULE} Be brief.`,
    tool_uuids: ["tools"],
  });
  const calls = [0, 1].map((index) => recordedCall(`call-${index}`, patient(index, index > 0)));
  await addAgent(page, { workflow: fileOf("clinic.json", workflow), calls: fileOf("calls.json", calls) });
  await openFailure(page);
  await button(page, "Start a repair").click();
  const warnings = page.getByRole("region", { name: "Decision" }).getByRole("list", { name: "Warnings" });
  await expect(warnings).toContainText("a simulated caller finished it");

  await page
    .getByRole("row", { name: /This failure/ })
    .getByRole("button", { name: /Fixed/ })
    .first()
    .click();
  const [live, patched] = [/^Live/, /^With patch/].map((name) =>
    page.getByRole("dialog").getByRole("region", { name }),
  );
  await expect(live).toContainText(/You are booked.*From here, as recorded.*Goodbye/);
  await expect(patched).toContainText(
    /callback number\?.*The calls differ from here.*415-555-0199.*You are booked.*Goodbye/,
  );
  await inspect(page, "conversations-side-by-side");
});
