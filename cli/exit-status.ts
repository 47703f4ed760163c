export const EXIT = { ok: 0, wrong: 1, badInput: 2, couldNotTell: 3 } as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
