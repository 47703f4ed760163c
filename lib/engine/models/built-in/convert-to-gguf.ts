import { type FileHandle, open, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { OnProgress } from "@/lib/engine/models/chat-model";
import { ggufHeader, paddingAfter, type TensorInfo } from "./gguf-header";
import { headSizeOf, interleaveHalves, type LlamaConfig, llamaMetadata, llamaTensorName } from "./llama-layout";
import { quantize, quantizedBytes, widen } from "./quantize";

type Tensor = TensorInfo & { file: FileHandle; start: number; end: number };
type SafetensorsIndex = Record<string, { shape: number[]; data_offsets: [number, number] }>;

/**
 * Turns SmolLM3 in bfloat16 safetensors into 4-bit GGUF. The files are trusted: their hashes were checked.
 * Only one head's worth of rows is in memory at a time.
 */
export async function convertToGguf(folder: string, target: string, onProgress: OnProgress): Promise<void> {
  const config: LlamaConfig = JSON.parse(await readFile(join(folder, "config.json"), "utf8"));
  const metadata = llamaMetadata(config, JSON.parse(await readFile(join(folder, "tokenizer.json"), "utf8")));
  const names = (await readdir(folder)).filter((name) => name.endsWith(".safetensors")).sort();
  const files = await Promise.all(names.map((name) => open(join(folder, name))));

  async function* contents(): AsyncGenerator<NodeJS.ArrayBufferView> {
    const tensors = (await Promise.all(files.map(listTensors))).flat();
    const total = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);
    let done = 0;
    yield ggufHeader(metadata, tensors);
    for (const tensor of tensors) {
      yield* convertTensor(tensor, headSizeOf(config));
      yield Buffer.alloc(paddingAfter(tensor.bytes));
      done += tensor.bytes;
      onProgress({ stage: "converting", done, total });
    }
  }

  try {
    await writeFile(`${target}.partial`, contents(), { flush: true });
    await rename(`${target}.partial`, target);
  } finally {
    for (const file of files) await file.close();
  }
}

async function listTensors(file: FileHandle): Promise<Tensor[]> {
  const indexBytes = Number((await read(file, 0, 8)).readBigUInt64LE());
  const { __metadata__: _, ...index }: SafetensorsIndex = JSON.parse((await read(file, 8, indexBytes)).toString());
  return Object.entries(index).map(([name, { shape, data_offsets: offsets }]) => {
    const values = (offsets[1] - offsets[0]) / 2;
    // The embeddings also give the odds of each token, which four bits would blur.
    const type = name.includes("embed_tokens") ? "q8" : "q4";
    return {
      file,
      name: llamaTensorName(name),
      shape,
      ...(shape.length === 1 ? { type: "f32", bytes: values * 4 } : { type, bytes: quantizedBytes(values, type) }),
      start: 8 + indexBytes + offsets[0],
      end: 8 + indexBytes + offsets[1],
    };
  });
}

async function* convertTensor(tensor: Tensor, headSize: number): AsyncGenerator<Uint8Array> {
  const rowLength = tensor.shape.at(-1) ?? 1;
  const step = headSize * rowLength * 2;
  const rotated = /attn_[qk]\./.test(tensor.name);
  for (let at = tensor.start; at < tensor.end; at += step) {
    const rows = new Uint16Array((await read(tensor.file, at, Math.min(step, tensor.end - at))).buffer);
    const values = widen(rotated ? interleaveHalves(rows, rowLength) : rows);
    yield tensor.type === "f32" ? new Uint8Array(values.buffer) : quantize(values, tensor.type);
  }
}

async function read(file: FileHandle, position: number, length: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
}
