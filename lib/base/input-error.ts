/** Input or settings that a person must fix. The message names the file, the place in it and the cause. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly file: string,
    readonly place: string | null,
    readonly problem: string,
  ) {
    super(place ? `${file}, ${place}: ${problem}` : `${file}: ${problem}`);
  }
}
