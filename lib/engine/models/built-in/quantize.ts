const BLOCK_VALUES = 32;
const BLOCK_BYTES = { q4: 18, q8: 34 };
const SMALLEST_HALF = 2 ** -24;

/** A bfloat16 is the upper half of a float32. */
export function widen(bfloats: Uint16Array): Float32Array {
  const bits = new Uint32Array(bfloats.length);
  for (let at = 0; at < bits.length; at++) bits[at] = (bfloats[at] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}

export type Quantized = keyof typeof BLOCK_BYTES;

export function quantizedBytes(values: number, type: Quantized): number {
  return (values / BLOCK_VALUES) * BLOCK_BYTES[type];
}

/** ggml's Q4_0 and Q8_0: each block of 32 values becomes a float16 scale and 32 whole numbers of 4 or 8 bits. */
export function quantize(values: Float32Array, type: Quantized): Uint8Array {
  const blocks = new Uint8Array(quantizedBytes(values.length, type));
  const view = new DataView(blocks.buffer);
  for (let from = 0, to = 0; from < values.length; from += BLOCK_VALUES, to += BLOCK_BYTES[type]) {
    let extreme = 0;
    for (let at = from; at < from + BLOCK_VALUES; at++)
      if (Math.abs(values[at] ?? 0) > Math.abs(extreme)) extreme = values[at] ?? 0;
    // Four bits reach from -8 to 7, so the scale's sign puts the extreme on the longer side.
    const scale = extreme / (type === "q4" ? -8 : 127);
    view.setUint16(to, halfBits(Math.abs(scale)) | (scale < 0 ? 0x8000 : 0), true);
    const factor = scale === 0 ? 0 : 1 / scale;
    if (type === "q8") {
      for (let at = 0; at < 32; at++) blocks[to + 2 + at] = Math.floor((values[from + at] ?? 0) * factor + 0.5);
      continue;
    }
    for (let at = 0; at < 16; at++)
      blocks[to + 2 + at] =
        nibble((values[from + at] ?? 0) * factor) | (nibble((values[from + at + 16] ?? 0) * factor) << 4);
  }
  return blocks;
}

const nibble = (value: number): number => Math.min(15, Math.floor(value + 8.5));

/** The float16 nearest to a positive number. Node 20 has no `Float16Array`. */
function halfBits(value: number): number {
  if (value < 1024 * SMALLEST_HALF) return Math.round(value / SMALLEST_HALF);
  const exponent = Math.floor(Math.log2(value));
  return ((exponent + 15) << 10) + Math.round((value / 2 ** exponent - 1) * 1024);
}
