export type ErrorCode =
  /** An argument or option is of the wrong type, out of range or unknown. */
  | 'LEAKSIEVE_INVALID_ARGUMENT'
  /** A `PasswordBloomFilter` holds about twice its `expectedItems`. */
  | 'LEAKSIEVE_FILTER_FULL'
  /** The file is something other than a filter. */
  | 'LEAKSIEVE_NOT_A_FILTER'
  /** The filter was written by a later leaksieve. */
  | 'LEAKSIEVE_UNSUPPORTED_VERSION'
  /** The filter is cut short or damaged, or was overwritten while open. */
  | 'LEAKSIEVE_CORRUPT'
  /** The filter has been closed. */
  | 'LEAKSIEVE_CLOSED'
  /** The system refused: a missing file, no permission, a full disk. */
  | 'LEAKSIEVE_IO'
  /** A list cannot be read safely. The message names the file, the line and the cure. */
  | 'LEAKSIEVE_BAD_INPUT'
  /** The input or the filter is an incomplete download of Have I Been Pwned. */
  | 'LEAKSIEVE_PARTIAL_INPUT'
  /** The output, or the filter in use, would be replaced with something that holds much less. */
  | 'LEAKSIEVE_WOULD_LOSE_DATA'
  /** Another build or download is writing the same output. */
  | 'LEAKSIEVE_BUSY'
  /** An unfinished download of this output has other options. */
  | 'LEAKSIEVE_OPTIONS_CHANGED'
  /** A request kept failing. */
  | 'LEAKSIEVE_NETWORK'
  /** The server of a remote filter ignores `Range`. */
  | 'LEAKSIEVE_RANGE_UNSUPPORTED'
  /** This needs the addon, and there is none for this platform. */
  | 'LEAKSIEVE_NO_BINARY'
  /** A bug in leaksieve. */
  | 'LEAKSIEVE_INTERNAL'

/** What leaksieve throws. No message holds a password. */
export interface LeaksieveError extends Error {
  code: ErrorCode
}
