/** Getting the built-in model ready. `done` and `total` are bytes, but hundredths while loading. */
export type ModelProgress = { stage: "downloading" | "converting" | "loading"; done: number; total: number };

export type OnProgress = (progress: ModelProgress) => void;
