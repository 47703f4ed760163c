/** A one-layer Llama with made-up weights, in the files that Transformers saves, and the sums that it would do. */

const WIDTH = 32;
const HEAD = 16;
const THETA = 10_000;
const TOKENS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>", ..."abcdefghijklmnopqrstuvwxyzĊĠ", "zq"];

let seed = 1;

/** Sixteen steps of 1/32, of which each row holds the lowest, are exact in bfloat16 and in 4 bits. */
function matrix(rows: number, around = 0): number[][] {
  const next = (_: unknown, at: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return around + ((at === 0 ? 0 : seed % 16) - 8) / 32;
  };
  return Array.from({ length: rows }, () => Array.from({ length: WIDTH }, next));
}

const weights: Record<string, number[][]> = { embed_tokens: matrix(TOKENS.length), norm: matrix(1, 1) };
for (const name of ["input_layernorm", "post_attention_layernorm"]) weights[`layers.0.${name}`] = matrix(1, 1);
for (const name of ["q", "k", "v", "o"]) weights[`layers.0.self_attn.${name}_proj`] = matrix(WIDTH);
for (const name of ["gate", "up", "down"]) weights[`layers.0.mlp.${name}_proj`] = matrix(WIDTH);

/** Every other tensor, since the weights come in two files. */
function safetensors(half: number): Buffer {
  const index: Record<string, unknown> = { __metadata__: { format: "pt" } };
  const values: number[] = [];
  for (const [name, rows] of Object.entries(weights).filter((_, at) => at % 2 === half)) {
    const shape = rows.length === 1 ? [WIDTH] : [rows.length, WIDTH];
    const start = values.length * 2;
    values.push(...rows.flat());
    index[`model.${name}.weight`] = { dtype: "BF16", shape, data_offsets: [start, values.length * 2] };
  }
  const header = json(index);
  const bfloats = Uint16Array.from(new Uint32Array(Float32Array.from(values).buffer), (bits) => bits >>> 16);
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.from(bfloats.buffer),
  ]);
}

function json(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}

export const TINY_LLAMA: Record<string, Buffer> = {
  "config.json": json({
    max_position_embeddings: 1024,
    hidden_size: WIDTH,
    intermediate_size: WIDTH,
    num_hidden_layers: 1,
    num_attention_heads: WIDTH / HEAD,
    num_key_value_heads: WIDTH / HEAD,
    rms_norm_eps: 1e-5,
    rope_theta: THETA,
    bos_token_id: 1,
    eos_token_id: 2,
  }),
  "tokenizer.json": json({
    model: { vocab: Object.fromEntries(TOKENS.map((token, id) => [token, id]).slice(3)), merges: [["z", "q"]] },
    added_tokens: TOKENS.slice(0, 3).map((content, id) => ({ id, content, special: true })),
  }),
  "model-1.safetensors": safetensors(0),
  "model-2.safetensors": safetensors(1),
};

const weight = (name: string) => weights[name] ?? weights[`layers.0.${name}`];
const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const add = (a: number[], b: number[]) => a.map((value, at) => value + b[at]);
const project = (name: string, x: number[]) => weight(name).map((row) => dot(row, x));
const normalise = (name: string, x: number[]) =>
  x.map((value, at) => (value * weight(name)[0][at]) / Math.sqrt(dot(x, x) / WIDTH + 1e-5));

function softmax(scores: number[]): number[] {
  const total = scores.reduce((sum, score) => sum + Math.exp(score), 0);
  return scores.map((score) => Math.exp(score) / total);
}

function rotate(x: number[], position: number): number[] {
  return x.map((value, at) => {
    const angle = position / THETA ** ((2 * (at % (HEAD / 2))) / HEAD);
    const partner = at % HEAD < HEAD / 2 ? -x[at + HEAD / 2] : x[at - HEAD / 2];
    return value * Math.cos(angle) + partner * Math.sin(angle);
  });
}

/** The probability of each token coming next. */
export function tinyLlamaOdds(tokens: number[]): number[] {
  const last = tokens.length - 1;
  const inputs = tokens.map((token) => normalise("input_layernorm", weights.embed_tokens[token]));
  const query = rotate(project("self_attn.q_proj", inputs[last]), last);
  const keys = inputs.map((x, position) => rotate(project("self_attn.k_proj", x), position));
  const values = inputs.map((x) => project("self_attn.v_proj", x));
  const attended = query.map((_, at) => {
    const head = (x: number[]) => x.slice(at - (at % HEAD), at - (at % HEAD) + HEAD);
    const attention = softmax(keys.map((key) => dot(head(query), head(key)) / Math.sqrt(HEAD)));
    return dot(
      attention,
      values.map((value) => value[at]),
    );
  });
  const state = add(weights.embed_tokens[tokens[last]], project("self_attn.o_proj", attended));
  const x = normalise("post_attention_layernorm", state);
  const up = project("mlp.up_proj", x);
  const gated = project("mlp.gate_proj", x).map((gate, at) => (gate / (1 + Math.exp(-gate))) * up[at]);
  return softmax(project("embed_tokens", normalise("norm", add(state, project("mlp.down_proj", gated)))));
}
