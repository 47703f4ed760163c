import { type Upload, uploadKnowledge } from "@/lib/engine/check/senso/upload-knowledge";
import type { JobContext } from "@/lib/features/shared/job-context";
import { saveSensoUploads, setupOf } from "@/lib/store/queries/agents";
import { documentHistory, filesOf, inForce } from "@/lib/store/queries/documents";
import { requireSenso } from "@/lib/store/settings/job-settings";

export async function runSensoUpload({ db, job, settings, signal }: JobContext): Promise<null> {
  const senso = requireSenso(settings);
  const files = await filesOf(db, inForce(await documentHistory(db, job.agentId)));
  let { sensoUploads: earlier, choices } = await setupOf(db, job.agentId);
  async function keep(results: Upload[]): Promise<void> {
    earlier = [...new Map([...earlier, ...results].map((upload) => [upload.name, upload])).values()];
    await saveSensoUploads(db, job.agentId, earlier);
  }

  // Senso tells a text's ids only once, so they are saved before the wait, which can be cancelled.
  await keep(await uploadKnowledge(senso, files, { earlier, choices, waitSeconds: 0 }));
  const waiting = files.filter((file) =>
    earlier.some(({ name, status }) => name === file.name && status === "processing"),
  );
  await keep(await uploadKnowledge(senso, waiting, { earlier, choices, signal }));
  return null;
}
