import pc from "picocolors";
import { clearProgress } from "./progress";

/** Not picocolors' own guess, which also colours a pipe whenever CI is set. */
export const colors = pc.createColors(
  !process.env.NO_COLOR && (Boolean(process.env.FORCE_COLOR) || process.stdout.isTTY === true),
);

/** Text from a call, a prompt or a file name, without the control characters that would drive the terminal. */
export function plain(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
}

export function indented(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, " ".repeat(spaces));
}

/** Resolves once the text is handed on, so that a slow reader does not pile it up in memory. */
export function write(text: string): Promise<void> {
  clearProgress();
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

export function print(...lines: string[]): Promise<void> {
  return write(`${lines.join("\n")}\n`);
}

export function printJson(document: object): Promise<void> {
  return print(JSON.stringify(document, null, 2));
}

export function tell(message: string): void {
  clearProgress();
  process.stderr.write(`${plain(message)}\n`);
}

export function warn(message: string): void {
  tell(`Warning: ${message}`);
}
