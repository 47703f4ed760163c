import { expect, it } from "vitest";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { DOCUMENT_ID, knowledgeFile, workflowFile } from "@/test/fixtures/bike-shop";
import { documentRequirement } from "./document-requirement";

const knowledge = await readKnowledge([knowledgeFile()]);
const hash = knowledge.documents[0].version;
const lookup = (file) => ({
  name: "retrieve_from_knowledge_base",
  arguments: "{}",
  result: `{"chunks": [{"filename": "${file}"}]}`,
});
const UPLOAD = ["prices.md"];

it.each([
  ["its lookups drew on another file", "prices", { found: "parts.md" }, [[[], UPLOAD]]],
  ["its lookups drew on that file", "prices", { found: "prices.md" }, [[[], []]]],
  ["its lookups drew on the copy for callers", "prices", { found: "prices.md.for-callers.txt" }, [[[], []]]],
  ["Dograh lists another file on the node", "prices", { listed: { name: "parts.md", hash: "0" } }, [[[], UPLOAD]]],
  ["another node has the file", "parts", { listed: { name: "renamed.md", hash } }, [[[DOCUMENT_ID], []]]],
  [
    "another node has an older one",
    "parts",
    { listed: { name: "prices.md", hash: "0" } },
    [
      [[DOCUMENT_ID], []],
      [[], UPLOAD],
    ],
  ],
])(
  "says what to attach and upload for an agent with a document, when %s",
  (_, documentOn, { found, listed }, expected) => {
    const { workflow } = readWorkflow(workflowFile({ documentOn }));
    const library = listed && { documents: [{ id: DOCUMENT_ID, ...listed }] };
    const call = { turns: found ? [{ steps: [{ calls: [lookup(found)] }] }] : [] };
    const brief = {
      agent: { workflow, knowledge, tools: [], library },
      speaker: "prices",
      instances: [{ call, verdict: { citation: { name: "prices.md" } } }],
      filesFound: found ? [found] : [],
    };
    const requirements = documentRequirement(brief, documentOn === "prices");
    expect(requirements.map(({ documents, awaitsUpload }) => [documents, awaitsUpload])).toEqual(expected);
  },
);
