import type { ErrorKind } from "./schema.js";

/** Why a job gave no result. The module can be used as before. */
export class PipsmithError extends Error {
  override readonly name = "PipsmithError";
  readonly kind: ErrorKind = "refused";
  /** The message without the option or the line. */
  readonly reason: string;
  /** The option to change, if one is at fault. */
  readonly option: string | null = null;
  /** The line of the input, from 1. */
  readonly line: number | null = null;
  /** How far a count got before its budget ran out. */
  readonly at_least: bigint | null = null;

  constructor(message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.reason = message;
  }

  /** Plain data, to log or to post from a worker. */
  toJSON(): Pick<PipsmithError, "message" | "kind" | "reason" | "option" | "line"> & { at_least: string | null } {
    const { message, kind, reason, option, line, at_least } = this;
    return { message, kind, reason, option, line, at_least: at_least?.toString() ?? null };
  }
}
