import type { BreachFilter, PasswordBloomFilter, RemoteBreachFilter } from './filters.js'

/** `short` and `banned` are given only to those who set `minLength` or `banned`. */
export type Reason = 'leaked' | 'variation' | 'context' | 'invalid' | 'short' | 'banned'

/** What makes a password that no list holds easy to guess. */
export type Pattern = 'decorated' | 'words' | 'repeat' | 'sequence' | 'date' | 'number' | 'short' | 'predictable'

export interface Refusal {
  ok: false
  reason: Reason
  /** An English sentence for the user. It never holds any of the password. */
  message: string
  /** With the reason `variation`. */
  pattern?: Pattern
  /** How often it was seen, where a filter with counts holds it. */
  count?: number
}

/** A password that passes has a `count` if it was seen, but less often than `threshold`. */
export type Verdict = { ok: true; count?: number } | Refusal

/** What the diagnostics channel `leaksieve:verdict` carries. */
export interface VerdictEvent {
  ok: boolean
  reason: Reason | undefined
  /** Milliseconds. */
  duration: number
}

/** Words that a password must not be made from. Entries that are not strings are passed over. */
export type ContextWords = string | readonly unknown[]

export interface CheckOptions {
  /** Filters to consult besides the built-in list. Default: none. */
  filter?: BreachFilter | PasswordBloomFilter | readonly (BreachFilter | PasswordBloomFilter)[] | undefined
  /** Whether to use the built-in list and model. Default: `true`. */
  builtin?: boolean | undefined
  /** Whether the model refuses what is easy to guess, such as `Summer2026!`. Default: `true`. */
  variations?: boolean | undefined
  /** Refuses what the model would reach in fewer guesses. Default: as many as refuse almost no generated password. */
  minGuesses?: number | undefined
  /** The fewest characters to accept. Default: none. */
  minLength?: number | undefined
  /** Refuses what a filter with counts has seen this often. Default: `1`. */
  threshold?: number | undefined
  /** An organisation's own words. `checkPassword` compiles them at each call, so prefer a checker. Default: none. */
  banned?: Iterable<string> | undefined
  /** The service's name, the username, an e-mail address. Default: none. */
  context?: ContextWords | undefined
}

export type AnyFilter = BreachFilter | PasswordBloomFilter | RemoteBreachFilter

export interface AsyncCheckOptions extends Omit<CheckOptions, 'filter'> {
  /** Filters to consult besides the built-in list. Default: none. */
  filter?: AnyFilter | readonly AnyFilter[] | undefined
  /**
   * Asked only when a filter says leaked, with the form of the password that matched. On `false` the remaining checks
   * still run. Throwing, or any answer but a boolean, is an error. Default: the filters are believed.
   */
  confirm?: ((password: string) => boolean | Promise<boolean>) | undefined
}

/** Judges a password. No value of `password` makes it throw; bad options and a failed lookup do. */
export function checkPassword(password: unknown, options?: CheckOptions): Verdict

/** As `checkPassword`, with reads from disk or over HTTP kept off the event loop. */
export function checkPasswordAsync(password: unknown, options?: AsyncCheckOptions): Promise<Verdict>

export interface CallOptions {
  /** Adds to the checker's own context. */
  context?: ContextWords | undefined
}

export interface PasswordChecker {
  /** As `checkPassword`. It throws if the checker has a remote filter or `confirm`. */
  check(this: void, password: unknown, options?: CallOptions): Verdict
  /** As `checkPasswordAsync`. */
  checkAsync(this: void, password: unknown, options?: CallOptions): Promise<Verdict>
}

/** Checks and resolves options once. */
export function createPasswordChecker(options?: AsyncCheckOptions): PasswordChecker
