import { join } from "node:path";
import { counted } from "@/lib/base/wording";
import { type LeftOut, type Pulled, pullAgent } from "@/lib/dograh/pull/pull-agent";
import { EXIT, type ExitStatus } from "../exit-status";
import type { PullOptions } from "../options";
import { showProgress } from "../output/progress";
import { plain, print, printJson, warn } from "../output/terminal";
import { withDograh } from "../with-dograh";

const LEFT_OUT: Record<keyof LeftOut, string> = {
  open: "still open or never connected",
  draftTests: "made to test a draft",
  unknownVersion: "of an unknown version",
  withoutLog: "with no log so far",
  failed: "that Dograh failed to give",
};

export function pull(options: PullOptions): Promise<ExitStatus> {
  return withDograh(options, async (dograh) => {
    const pulled = await pullAgent(dograh, options.agent, options.out, (stage, done, total) =>
      showProgress(stage, total ? `${done} of ${total}` : String(done)),
    );
    for (const problem of pulled.problems) warn(problem);
    if (options.json) await printJson({ outcome: "pulled", ...pulled, out: options.out });
    else await print(...describe(pulled, options.out).map(plain));
    return pulled.complete ? EXIT.ok : EXIT.couldNotTell;
  });
}

function describe(pulled: Pulled, out: string): string[] {
  const { name, version, draft, calls, tools, documents, olderVersions, leftOut, complete } = pulled;
  const contents = `${counted(calls, "call")}, ${counted(tools, "tool")} and ${counted(documents.length, "document")}`;
  return [
    `Pulled version ${version} of ${name} into ${out}: ${contents}.`,
    ...olderVersions
      .filter((older) => older.calls > 0)
      .map((older) => {
        const place = join(out, "versions", String(older.version));
        return `Kept apart in ${place}: ${counted(older.calls, "call")} of version ${older.version}.`;
      }),
    ...(Object.keys(LEFT_OUT) as (keyof LeftOut)[])
      .filter((kind) => leftOut[kind] > 0)
      .map((kind) => `Left out: ${counted(leftOut[kind], "run")} ${LEFT_OUT[kind]}.`),
    ...(draft === null ? [] : [`Left out: the unpublished draft, version ${draft}.`]),
    ...(documents.length > 0 ? [] : [`Put verified documents into ${join(out, "knowledge")}, or omit --knowledge.`]),
    ...(complete ? [] : ["This pull is incomplete. Run it again to fetch the rest."]),
    `To publish a change to it, give --expect-version ${version}.`,
  ];
}
