/** The data cannot be used: a damaged file, too few points. The message is written for the user and names the cause. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** The request is wrong: an unknown option, a value out of range. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
