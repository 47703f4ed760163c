/** ggml's ids for the ways that a tensor is stored. */
const TENSOR_TYPES = { f32: 0, q4: 2, q8: 8 } as const;

const ALIGNMENT = 32;

export type TensorInfo = { name: string; shape: number[]; type: keyof typeof TENSOR_TYPES; bytes: number };

/** A plain number is stored as an unsigned integer, and a list of numbers as signed ones. */
export type MetadataValue = string | number | boolean | { float: number } | { strings: string[] } | { ints: number[] };

const VALUE_TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 } as const;

export function paddingAfter(bytes: number): number {
  return (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;
}

/** All of a version 3 GGUF file before its tensor data, which must follow in the same order, each tensor padded. */
export function ggufHeader(metadata: Record<string, MetadataValue>, tensors: TensorInfo[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), Buffer.concat(typed(value)));
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    parts.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(TENSOR_TYPES[type]), u64(offset));
    offset += bytes + paddingAfter(bytes);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, Buffer.alloc(paddingAfter(header.length))]);
}

function typed(value: MetadataValue): Buffer[] {
  if (typeof value === "string") return [u32(VALUE_TYPES.string), text(value)];
  if (typeof value === "number") return [u32(VALUE_TYPES.u32), u32(value)];
  if (typeof value === "boolean") return [u32(VALUE_TYPES.bool), Buffer.of(Number(value))];
  if ("float" in value) return [u32(VALUE_TYPES.f32), Buffer.from(Float32Array.of(value.float).buffer)];
  if ("ints" in value) return list(VALUE_TYPES.i32, value.ints.map(u32));
  return list(VALUE_TYPES.string, value.strings.map(text));
}

function list(type: number, items: Buffer[]): Buffer[] {
  return [u32(VALUE_TYPES.array), u32(type), u64(items.length), Buffer.concat(items)];
}

function text(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([u64(bytes.length), bytes]);
}

function u32(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}

function u64(value: number): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
}
