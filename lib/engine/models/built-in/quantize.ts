const BLOCK_VALUES = 32;
const BLOCK_BYTES = 34;
const SMALLEST_HALF = 2 ** -24;

/** A bfloat16 is the upper half of a float32. */
export function widen(bfloats: Uint16Array): Float32Array {
  const bits = new Uint32Array(bfloats.length);
  for (let at = 0; at < bits.length; at++) bits[at] = (bfloats[at] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}

export function quantizedBytes(values: number): number {
  return (values / BLOCK_VALUES) * BLOCK_BYTES;
}

/** ggml's Q8_0: each block of 32 values becomes a float16 scale and 32 signed bytes. */
export function quantize(values: Float32Array): Int8Array {
  const blocks = new Int8Array(quantizedBytes(values.length));
  const view = new DataView(blocks.buffer);
  for (let from = 0, to = 0; from < values.length; from += BLOCK_VALUES, to += BLOCK_BYTES) {
    let largest = 0;
    for (let at = 0; at < BLOCK_VALUES; at++) largest = Math.max(largest, Math.abs(values[from + at] ?? 0));
    view.setUint16(to, halfBits(largest / 127), true);
    const factor = largest === 0 ? 0 : 127 / largest;
    for (let at = 0; at < BLOCK_VALUES; at++) blocks[to + 2 + at] = Math.floor((values[from + at] ?? 0) * factor + 0.5);
  }
  return blocks;
}

/** The float16 nearest to a positive number. Node 20 has no `Float16Array`. */
function halfBits(value: number): number {
  if (value < 1024 * SMALLEST_HALF) return Math.round(value / SMALLEST_HALF);
  const exponent = Math.floor(Math.log2(value));
  return ((exponent + 15) << 10) + Math.round((value / 2 ** exponent - 1) * 1024);
}
