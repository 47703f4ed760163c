import { ModelError } from "@/lib/models/errors";
import { NoToolAnswerError } from "./tool-answers";

/** One replay could not be finished, and the next may well be. */
export function isFailedTry(error: unknown): error is Error {
  return error instanceof NoToolAnswerError || (error instanceof ModelError && error.fault === "request");
}
