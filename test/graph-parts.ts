import type { SourceFile } from "@/lib/input/source-file";

export const fileOf = (name: string, content: unknown): SourceFile => ({
  name,
  bytes: new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content)),
});

export const node = (id: string, type: string, prompt: string | null, data = {}): object => ({
  id,
  type,
  position: { x: 0, y: 0 },
  data: { name: id.charAt(0).toUpperCase() + id.slice(1), prompt, ...data },
});

export const edge = (source: string, target: string, label: string, condition: string, data = {}): object => ({
  id: `${source}-${target}`,
  source,
  target,
  data: { label, condition, ...data },
});
