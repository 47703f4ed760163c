import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { AgentHead } from "@/lib/store/views/agent-view";

export const downloadPath = (agentId: string, number: number): string =>
  `/agents/${agentId}/versions/${number}/download`;

/** A release of an agent from a file is only a file, and the person has to carry it to Dograh. */
export function ReleaseNotice({ agent }: { agent: AgentHead }): ReactNode {
  const [live] = agent.versions;
  if (!live || live.number === 1) return null;
  const download = (
    <a href={downloadPath(agent.id, live.number)} download className={buttonClass("primary")}>
      <Download /> Download v{live.number}
    </a>
  );
  return (
    <Notice tone="good" action={download}>
      <strong className="font-semibold">
        v{live.number} {live.restores ? `restores v${live.restores} in Regraft.` : "is live in Regraft."}
      </strong>{" "}
      Callers hear it only after you import this file in Dograh and publish it.
      {live.restores && " Tools and documents in Dograh stay as they are."}
      {agent.reenter.length > 0 && (
        <ul aria-label="To enter again" className="mt-1 list-disc pl-4 text-muted">
          {agent.reenter.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
