export function formatNumber(value: number): string {
  return value.toLocaleString("en");
}

/** Such as "1 call" or "1,200 calls". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A node in a sentence. Its bare name could be read as part of that sentence, as "Start" or "My appointment" would. */
export function nodeCalled(name: string): string {
  return `the “${name}” node`;
}

/** The name of the candidate at a position. */
export function letterOf(position: number): string {
  return position < 26 ? String.fromCharCode(65 + position) : `#${position + 1}`;
}

export function gigabytes(bytes: number): string {
  return `${(bytes / 1e9).toFixed(1)} GB`;
}
