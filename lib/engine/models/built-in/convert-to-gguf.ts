import { type FileHandle, open, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { OnProgress } from "@/lib/engine/models/chat-model";
import { ggufHeader, paddingAfter, type TensorInfo } from "./gguf-header";
import { headSizeOf, interleaveHalves, type LlamaConfig, llamaMetadata, llamaTensorName } from "./llama-layout";
import { quantize, quantizedBytes, widen } from "./quantize";

type Tensor = TensorInfo & { start: number; end: number };
type SafetensorsIndex = Record<string, { shape: number[]; data_offsets: [number, number] }>;

/**
 * Turns a Llama-style model in bfloat16 safetensors into 8-bit GGUF. The files are trusted: their hashes were checked.
 * Only one head's worth of rows is in memory at a time.
 */
export async function convertToGguf(folder: string, target: string, onProgress: OnProgress): Promise<void> {
  const config: LlamaConfig = JSON.parse(await readFile(join(folder, "config.json"), "utf8"));
  const metadata = llamaMetadata(config, JSON.parse(await readFile(join(folder, "tokenizer.json"), "utf8")));
  const weights = await open(join(folder, "model.safetensors"));

  async function* contents(): AsyncGenerator<NodeJS.ArrayBufferView> {
    const tensors = await listTensors(weights);
    const total = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);
    let done = 0;
    yield ggufHeader(metadata, tensors);
    for (const tensor of tensors) {
      yield* convertTensor(weights, tensor, headSizeOf(config));
      yield Buffer.alloc(paddingAfter(tensor.bytes));
      done += tensor.bytes;
      onProgress({ stage: "converting", done, total });
    }
  }

  try {
    await writeFile(`${target}.partial`, contents(), { flush: true });
    await rename(`${target}.partial`, target);
  } finally {
    await weights.close();
  }
}

async function listTensors(weights: FileHandle): Promise<Tensor[]> {
  const indexBytes = Number((await read(weights, 0, 8)).readBigUInt64LE());
  const { __metadata__: _, ...index }: SafetensorsIndex = JSON.parse((await read(weights, 8, indexBytes)).toString());
  return Object.entries(index).map(([name, { shape, data_offsets: offsets }]) => {
    const values = (offsets[1] - offsets[0]) / 2;
    return {
      name: llamaTensorName(name),
      shape,
      ...(shape.length === 1 ? { type: "f32", bytes: values * 4 } : { type: "q8", bytes: quantizedBytes(values) }),
      start: 8 + indexBytes + offsets[0],
      end: 8 + indexBytes + offsets[1],
    };
  });
}

async function* convertTensor(weights: FileHandle, tensor: Tensor, headSize: number): AsyncGenerator<Uint8Array> {
  const rowLength = tensor.shape.at(-1) ?? 1;
  const step = headSize * rowLength * 2;
  const rotated = /attn_[qk]\./.test(tensor.name);
  for (let at = tensor.start; at < tensor.end; at += step) {
    const rows = new Uint16Array((await read(weights, at, Math.min(step, tensor.end - at))).buffer);
    const values = widen(rotated ? interleaveHalves(rows, rowLength) : rows);
    yield new Uint8Array((tensor.type === "q8" ? quantize(values) : values).buffer);
  }
}

async function read(file: FileHandle, position: number, length: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
}
