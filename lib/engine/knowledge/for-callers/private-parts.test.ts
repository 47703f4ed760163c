import { expect, it } from "vitest";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { fileOf } from "@/test/fixtures/graph-parts";
import { callersCopy } from "./callers-copy";

async function copyOf(name, text) {
  const file = fileOf(name, text);
  return callersCopy(file, (await readKnowledge([file])).documents[0]);
}

it.each(["Staff (internal)", "Internal - staff only", "Internal", "Manager notes"])(
  "uploads nothing under the heading %s",
  async (heading) => {
    const secret = "The door code is on the fridge.\n\n### Rates\n\n| Job | Price |\n|---|---|\n| Own dog | $5 |";
    const { text, leftOut } = await copyOf(
      "a.md",
      `# Groomer\n\n## ${heading}\n\n${secret}\n\n## Prices\n\nA bath is $40.`,
    );
    expect(text).toContain("$40");
    expect(text).not.toMatch(/door|\$5|Own dog/);
    expect(leftOut.join()).toMatch(/Own dog.*door|door.*Own dog/);
  },
);

it("leaves out a column of staff notes", async () => {
  expect((await copyOf("a.csv", "Job,Price,Staff notes\nBath,$40,can go lower\nTrim,$30,ask Pat\n")).text).not.toMatch(
    /lower|Pat/,
  );
});

it.each([
  "# Prices (internal)\n\n## Dogs",
  "# Clinic\n\nHello.\n\n## Internal medicine",
  "# Clinic\n\nHello.\n\n## Our staff",
])("keeps what stands under %j", async (headings) => {
  expect((await copyOf("a.md", `${headings}\n\nA visit is $40.`)).text).toContain("$40");
});
