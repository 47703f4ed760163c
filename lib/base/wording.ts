export function formatNumber(value: number): string {
  return value.toLocaleString("en");
}

/** Such as "1 call" or "1,200 calls". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** The name of the candidate at a position. */
export function letterOf(position: number): string {
  return position < 26 ? String.fromCharCode(65 + position) : `#${position + 1}`;
}

export function gigabytes(bytes: number): string {
  return `${(bytes / 1e9).toFixed(1)} GB`;
}
