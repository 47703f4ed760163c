/** Files of one commit of a repository on the hub. */
export type Published = {
  repository: string;
  revision: string;
  files: { name: string; bytes: number; sha256: string }[];
};

/** `gguf` is ready to run. `weights` are converted, for a hub that lacks it. */
export type ModelSource = { name: string; gguf: Published; weights: Published };

export const BUILT_IN_MODEL: ModelSource = {
  name: "SmolLM3-3B",
  gguf: {
    repository: "ggml-org/SmolLM3-3B-GGUF",
    revision: "4965cb60b150737b68a0408c36aeefb65078f894",
    files: [
      {
        name: "SmolLM3-Q4_K_M.gguf",
        bytes: 1_915_305_312,
        sha256: "8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e",
      },
    ],
  },
  weights: {
    repository: "HuggingFaceTB/SmolLM3-3B",
    revision: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    files: [
      { name: "config.json", bytes: 1_915, sha256: "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1" },
      {
        name: "tokenizer.json",
        bytes: 17_208_819,
        sha256: "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
      },
      {
        name: "model-00001-of-00002.safetensors",
        bytes: 4_966_315_264,
        sha256: "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
      },
      {
        name: "model-00002-of-00002.safetensors",
        bytes: 1_183_919_744,
        sha256: "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
      },
    ],
  },
};

/** What people are told before they choose it. */
export const DOWNLOAD_SIZE = "2 GB";

/** At most, on two cores. */
export const SECONDS_A_CLAIM = 2;
