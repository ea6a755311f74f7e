import type { BreachFilter, PasswordBloomFilter, RemoteBreachFilter } from './filters.js'
import type { PwnedPasswordsApi } from './online.js'

/** `short`, `banned` and `previous` are given only to those who set `minLength`, `banned` or `previous`. */
export type Reason = 'leaked' | 'variation' | 'context' | 'invalid' | 'short' | 'banned' | 'previous'

/** What makes a password that no list holds easy to guess. */
export type Pattern = 'decorated' | 'words' | 'repeat' | 'sequence' | 'date' | 'number' | 'short' | 'predictable'

export interface Refusal {
  ok: false
  reason: Reason
  /** What is wrong and what to do, for the user. It never holds any of the password. */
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

/** No value that a request can bring makes a check throw: what is not text is passed over. */
export interface CallOptions {
  /** The service's name, the username, an e-mail address. A call's adds to its checker's. Default: none. */
  context?: ContextWords | undefined
  /** The password that is being replaced. It is refused, and so are small changes to it. Default: none. */
  previous?: string | undefined
  /** The language of the sentences: a BCP 47 tag, or the value of an `Accept-Language` header. Default: `'en'`. */
  locale?: string | undefined
}

export interface CheckOptions extends CallOptions {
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
  /** An organisation's own words. Give a long list to a checker, which reads it once. Default: none. */
  banned?: Iterable<string> | undefined
  /** Your own sentences, by key, for every locale. `{minLength}` stands for that option. Default: none. */
  messages?: Readonly<Record<string, string>> | undefined
}

export type AnyFilter = BreachFilter | PasswordBloomFilter | RemoteBreachFilter | PwnedPasswordsApi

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

export type PieceKind =
  | 'word'
  | 'phrase'
  | 'repeat'
  | 'sequence'
  | 'keyboard'
  | 'date'
  | 'number'
  | 'separator'
  | 'random'
  | 'context'
  | 'banned'

/** How strong a password is. It holds none of its text, so it is safe to log. */
export interface Strength {
  verdict: Verdict
  /** 3 or 4 exactly when the verdict passes. */
  score: 0 | 1 | 2 | 3 | 4
  /** About how many an attacker would need. It is finite, and at least 1. */
  guesses: number
  /** What the password is made of, in order. The offsets suit `password.slice(start, end)`. */
  pieces: { start: number; end: number; kind: PieceKind }[]
  /** For a refused password, the verdict's message and then what to do. */
  advice: { key: string; text: string }[]
}

/** The verdict of `checkPassword`, with a score, the password's pieces and advice. */
export function estimatePassword(password: unknown, options?: CheckOptions): Strength

/** As `estimatePassword`, with reads from disk or over HTTP kept off the event loop. */
export function estimatePasswordAsync(password: unknown, options?: AsyncCheckOptions): Promise<Strength>

export interface PasswordChecker {
  /** As `checkPassword`. It throws if the checker has a remote filter or `confirm`. */
  check(this: void, password: unknown, options?: CallOptions): Verdict
  /** As `checkPasswordAsync`. */
  checkAsync(this: void, password: unknown, options?: CallOptions): Promise<Verdict>
  /** As `estimatePassword`. It throws if the checker has a remote filter or `confirm`. */
  estimate(this: void, password: unknown, options?: CallOptions): Strength
  /** As `estimatePasswordAsync`. */
  estimateAsync(this: void, password: unknown, options?: CallOptions): Promise<Strength>
}

/** Checks and resolves options once. */
export function createPasswordChecker(options?: AsyncCheckOptions): PasswordChecker
