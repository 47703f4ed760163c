import { required } from "@/lib/base/invariant";
import type { MetadataValue } from "./gguf-header";

/** The parts of `config.json` and `tokenizer.json` that the conversion reads. */
export type LlamaConfig = Record<
  | "max_position_embeddings"
  | "hidden_size"
  | "intermediate_size"
  | "num_hidden_layers"
  | "num_attention_heads"
  | "num_key_value_heads"
  | "rms_norm_eps"
  | "rope_theta"
  | "bos_token_id"
  | "eos_token_id",
  number
>;

export type Tokenizer = {
  model: { vocab: Record<string, number>; merges: [string, string][] };
  added_tokens: { id: number; content: string; special: boolean }[];
};

const TOKEN_TYPES = { normal: 1, control: 3, added: 4 };

const TENSOR_NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

export function llamaMetadata(config: LlamaConfig, tokenizer: Tokenizer): Record<string, MetadataValue> {
  const vocabulary = [
    ...Object.entries(tokenizer.model.vocab).map(([content, id]) => ({ id, content, type: TOKEN_TYPES.normal })),
    ...tokenizer.added_tokens.map((token) => ({ ...token, type: TOKEN_TYPES[token.special ? "control" : "added"] })),
  ].sort((a, b) => a.id - b.id);
  return {
    "general.architecture": "smollm3",
    "smollm3.context_length": config.max_position_embeddings,
    "smollm3.embedding_length": config.hidden_size,
    "smollm3.feed_forward_length": config.intermediate_size,
    "smollm3.block_count": config.num_hidden_layers,
    "smollm3.attention.head_count": config.num_attention_heads,
    "smollm3.attention.head_count_kv": config.num_key_value_heads,
    "smollm3.attention.layer_norm_rms_epsilon": { float: config.rms_norm_eps },
    "smollm3.rope.freq_base": { float: config.rope_theta },
    "smollm3.rope.dimension_count": headSizeOf(config),
    "smollm3.vocab_size": vocabulary.length,
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smaug-bpe",
    "tokenizer.ggml.tokens": { strings: vocabulary.map(({ content }) => content) },
    "tokenizer.ggml.token_type": { ints: vocabulary.map(({ type }) => type) },
    "tokenizer.ggml.merges": { strings: tokenizer.model.merges.map((pair) => pair.join(" ")) },
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
  };
}

export function headSizeOf(config: LlamaConfig): number {
  return config.hidden_size / config.num_attention_heads;
}

/** `model.layers.3.self_attn.q_proj.weight` becomes `blk.3.attn_q.weight`. */
export function llamaTensorName(name: string): string {
  const layer = /\.layers\.(\d+)\./.exec(name)?.[1];
  const part = required(TENSOR_NAMES[name.split(".").at(-2) ?? ""], `a llama.cpp name for ${name}`);
  return layer ? `blk.${layer}.${part}.weight` : `${part}.weight`;
}

/** llama.cpp rotates neighbouring rows of a query or key head, where Transformers pairs its two halves. */
export function interleaveHalves(head: Uint16Array, rowLength: number): Uint16Array {
  const rows = head.length / rowLength;
  const interleaved = new Uint16Array(head.length);
  for (let row = 0; row < rows; row++) {
    const from = Math.floor(row / 2) + (row % 2) * (rows / 2);
    interleaved.set(head.subarray(from * rowLength, (from + 1) * rowLength), row * rowLength);
  }
  return interleaved;
}
