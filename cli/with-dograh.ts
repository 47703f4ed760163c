import { InputError } from "@/lib/base/input-error";
import { connect, type Dograh } from "@/lib/dograh/connect";
import { DograhError } from "@/lib/dograh/dograh-error";
import { newerThanTested } from "@/lib/dograh/tested-version";
import { EXIT, type ExitStatus } from "./exit-status";
import type { DograhOptions } from "./options";
import { printJson, tell } from "./output/terminal";

export async function withDograh(
  options: DograhOptions,
  work: (dograh: Dograh) => Promise<ExitStatus>,
): Promise<ExitStatus> {
  const key = process.env.DOGRAH_API_KEY?.trim();
  if (!key) throw new InputError("DOGRAH_API_KEY", null, "it is not set. Make an API key in Dograh.");
  try {
    const dograh = await connect(options.dograh, key);
    const newer = newerThanTested(dograh.version);
    if (newer) tell(newer);
    return await work(dograh);
  } catch (error) {
    const { path, code } = error as NodeJS.ErrnoException;
    if (path && code) throw new InputError(path, null, `it cannot be read or written (${code}).`);
    if (!(error instanceof DograhError)) throw error;
    tell(`regraft: ${error.message}`);
    if (options.json) await printJson({ outcome: "failed", fault: error.fault, reasons: [error.message] });
    return error.mayPass ? EXIT.couldNotTell : EXIT.badInput;
  }
}
