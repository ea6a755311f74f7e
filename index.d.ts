/// <reference types="node" />

import type { IncomingMessage, ServerResponse } from 'node:http'

/** A string is hashed as UTF-8. A Buffer, typed array or DataView is hashed as the bytes that it views. */
export type Password = string | ArrayBufferView

// Checking a password

/** `short` and `banned` are given only to those who set `minLength` or `banned`. */
export type Reason = 'leaked' | 'variation' | 'context' | 'invalid' | 'short' | 'banned'

/** What makes a password that no list holds easy to guess. */
export type Pattern = 'decorated' | 'words' | 'repeat' | 'sequence' | 'date' | 'short'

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

// Middleware

/** A request after a body parser. Annotate a callback's parameter to get your framework's own type instead. */
export type ParsedRequest = IncomingMessage & { body?: any }

/** The part of Express's response that the middleware uses. */
export type JsonResponse = ServerResponse & { status(code: number): { json(body: any): unknown } }

export type Next = (error?: any) => void

/** Typed against `node:http`, so that it has no say in the types that Express infers for the other handlers. */
export type Middleware = (req: IncomingMessage, res: ServerResponse, next: Next) => void

export interface MiddlewareOptions<Req = ParsedRequest, Res = JsonResponse> extends Omit<AsyncCheckOptions, 'context'> {
  /**
   * Where the password is: a name or dotted path in `req.body`, or a function of the request.
   * Default: each `password` and `newPassword`, in any case, with any separator and up to five levels down.
   */
  field?: string | ((req: Req) => unknown) | undefined
  /** Whether a request without the field passes. An empty string or `null` is still refused. Default: `false`. */
  optional?: boolean | undefined
  /** Words that the password must not be made from, or a function that gives them. Default: none. */
  context?: ContextWords | ((req: Req) => ContextWords | undefined | Promise<ContextWords | undefined>) | undefined
  /** Answers a refused request. Calling `next()` lets it through. Default: status 400 with `{ error, message }`. */
  onReject?: ((verdict: Refusal, req: Req, res: Res, next: Next) => unknown) | undefined
}

/** Refuses a request whose `password` or `newPassword` fails `checkPassword`. Put it after a body parser. */
export function validatePasswordMiddleware(req: IncomingMessage, res: ServerResponse, next: Next): void

/** Makes middleware with options, which are checked now. A failed lookup goes to `next(error)`. */
export function createPasswordMiddleware<
  Req extends IncomingMessage = ParsedRequest,
  Res extends ServerResponse = JsonResponse,
>(options?: MiddlewareOptions<Req, Res>): Middleware

/** An error handler that passes on a body parser's error without the body, which may hold a password. */
export function hideBodyErrors(error: any, req: IncomingMessage, res: ServerResponse, next: Next): void

// Filters

export type HashKind = 'sha1' | 'ntlm'

export interface FilterInfo {
  /** Distinct passwords held. */
  readonly entries: number
  /** The chance that a password which is not held is called leaked: a power of two. */
  readonly falsePositiveRate: number
  readonly fileBytes: number
  /** What the open filter keeps in this process. */
  readonly memoryBytes: number
  readonly createdAt: Date
  /** Entries seen fewer times may have been left out: 1 if none was, and 2^32 - 1 if some with no count were. */
  readonly minCount: number
  /** Whether it was built from an incomplete download of Have I Been Pwned. */
  readonly partial: boolean
  readonly formatVersion: number
  /** The hash that it holds. A password is hashed in that way. */
  readonly hash: HashKind
  /** Whether it knows how often each entry was seen. */
  readonly counts: boolean
}

export interface LoadOptions {
  /** Whether to accept a filter made from an incomplete download, which passes leaked passwords. Default: `false`. */
  allowPartial?: boolean | undefined
}

export interface ReloadOptions {
  /** Whether to swap in a replacement that holds much less. Default: `false`. */
  force?: boolean | undefined
}

export interface OpenOptions extends LoadOptions {
  /** Whether to read the whole file into memory. Default: only if it is under 2 MB. */
  preload?: boolean | undefined
  /** Whether to swap in a replaced file, once it has been verified in the background. Default: `false`. */
  watch?: boolean | undefined
  /** Called after each swap. Default: none. */
  onReload?: ((info: FilterInfo) => void) | undefined
  /** Called when a replacement is bad. The old filter goes on serving. Default: a process warning. */
  onError?: ((error: LeaksieveError) => void) | undefined
}

/** An immutable set of hashes. It never misses one that it holds. */
export class BreachFilter {
  private constructor()
  /** The common passwords that ship with the package. It is shared, so closing it does nothing. */
  static builtin(): BreachFilter
  /** Reads a file's header and index. Each lookup then reads about 1 KB of it. */
  static open(path: string | URL, options?: OpenOptions): BreachFilter
  /** Copies and verifies the bytes of a filter file. */
  static fromBytes(bytes: Uint8Array, options?: LoadOptions): BreachFilter
  readonly info: FilterInfo
  /** Looks up exactly these bytes: no normal forms and no variations. */
  isLeaked(password: Password): boolean
  /** As `isLeaked`, with any read from disk kept off the event loop. */
  isLeakedAsync(password: Password): Promise<boolean>
  /** Looks up a hash of the filter's own kind, as hex digits or bytes. */
  isHashLeaked(hash: string | Uint8Array): boolean
  /** How often exactly these bytes were seen, or 0. It throws if the filter has no counts. */
  count(password: Password): number
  /** As `count`, with any read from disk kept off the event loop. */
  countAsync(password: Password): Promise<number>
  /** As `count`, for a hash. */
  countHash(hash: string | Uint8Array): number
  /** Checks every byte of the file, off the event loop. */
  verify(): Promise<void>
  /** Opens the path again and swaps it in. Blocks while it verifies the file; a bad one goes to `onError`. */
  reload(options?: ReloadOptions): void
  /** Stops watching and releases the file and memory. Lookups in flight finish; later ones throw. */
  close(): void
}

/** A function is asked again when the server refuses its URL, or the file there has changed. */
export type RemoteLocation = string | URL | (() => string | URL | Promise<string | URL>)

export interface RemoteOptions extends LoadOptions {
  /** Milliseconds for each request, body included. Default: `5000`. */
  timeout?: number | undefined
  /** Makes the requests, for instance to sign them. It must send `init.headers`. Default: the global `fetch`. */
  fetch?:
    ((url: string, init: { headers: Record<string, string>; signal: AbortSignal }) => Promise<Response>) | undefined
}

/** A filter file on an HTTP server. It has no `isLeaked`, as a promise from that would always be truthy. */
export class RemoteBreachFilter {
  private constructor()
  /** Fetches the header and index. The server must support `Range`. */
  static open(url: RemoteLocation, options?: RemoteOptions): Promise<RemoteBreachFilter>
  readonly info: FilterInfo
  /** Makes one range request. If the file has been replaced, it loads the new index first. */
  isLeakedAsync(password: Password): Promise<boolean>
  /** How often it was seen, or 0. It throws if the filter has no counts. */
  countAsync(password: Password): Promise<number>
}

/** The published Bloom filter, bit for bit. Use it for existing code, and for sets that grow at run time. */
export class PasswordBloomFilter {
  /**
   * @param expectedItems Default: `10_000_000`.
   * @param falsePositiveRate Default: `0.01`.
   */
  constructor(expectedItems?: number, falsePositiveRate?: number)
  /** `expectedItems`. */
  readonly n: number
  /** `falsePositiveRate`. */
  readonly p: number
  /** The number of bits. */
  readonly m: number
  /** The number of hashes. */
  readonly k: number
  /** A live view of the bits. Assigning copies bits in, and throws if the length differs. */
  get bitArray(): Buffer
  set bitArray(bits: Uint8Array)
  /** Throws `LEAKSIEVE_FILTER_FULL` once the filter holds about twice `expectedItems` passwords. */
  add(password: Password): void
  isLeaked(password: Password): boolean
}

// Making a filter

export type ListFormat = 'plain' | 'counted' | 'sha1' | 'ntlm'

export interface InputSummary {
  name: string
  /** How it was read. `ranges` is files named after their hashes' first five digits. */
  format: ListFormat | 'ranges' | 'columns'
  /** Entries read, duplicates included. */
  read: number
  /** Of those read, the second forms of lines, such as a padded password without its padding. */
  secondForms?: number
  /** Blank lines, titles, and padding rows with a count of 0. */
  skippedLines: number
  /** Passwords that are not UTF-8, and were kept as bytes. */
  notUtf8: number
}

export interface BuildSummary {
  inputs: InputSummary[]
  read: number
  kept: number
  /** Why the other entries that were read were not kept. */
  skipped: { duplicates: number; belowMinCount: number; overMaxSize: number }
  /** What may have been misread or left unread. */
  warnings: string[]
}

export interface Progress {
  phase: 'listing' | 'sorting' | 'building' | 'downloading' | 'finishing' | 'done'
  /** How much of the phase is done, from 0 to 1. Unknown while reading a pipe. */
  fraction?: number | undefined
  /** Entries read so far. */
  entries: number
  /** While downloading: what the filter will hold, judged from the ranges so far. */
  expectedEntries?: number
  /** While downloading: the size that the file will have. */
  expectedBytes?: number
  /** While downloading, when nothing has been added for a while: what is being waited for, in words. */
  waitingFor?: string
  /** When a build is done. */
  summary?: BuildSummary
}

export interface OutputOptions {
  /** The file to write. It is replaced in one step, once the new filter is whole. */
  output: string | URL
  /** From 2^-32 to below 1, rounded down to a power of two no higher than 2^-4. Default: 2^-16. */
  falsePositiveRate?: number | undefined
  /** Keeps what was seen at least this often. Entries with no count are always kept. Default: `1`. */
  minCount?: number | undefined
  /** Keeps the most-seen entries that fit: bytes, or a size such as `'50MB'`. Default: no limit. */
  maxSize?: number | string | undefined
  /** Whether to store how often each entry was seen. Every input must then have counts. Default: `false`. */
  counts?: boolean | undefined
  /** The hash to store, and that lists of hashes are in. It is never guessed. Default: `'sha1'`. */
  hash?: HashKind | undefined
  /** Whether to replace a file that is not a filter, or a filter that holds much more. Default: `false`. */
  force?: boolean | undefined
  /** Called about ten times a second. Throwing stops the work. Default: none. */
  onProgress?: ((progress: Progress) => void) | undefined
  /** Stops the work, which rejects with the signal's reason. Default: none. */
  signal?: AbortSignal | undefined
}

export interface BuildOptions extends OutputOptions {
  /** Lists, compressed or not; folders of ranges; `'-'` for standard input. */
  inputs: string | URL | readonly (string | URL)[]
  /** How to read every list. Default: worked out for each. */
  format?: ListFormat | undefined
  /** The encoding of lists that have no byte-order mark, such as `'latin1'`. Default: UTF-8. */
  encoding?: string | undefined
  /** The character between columns, `'tab'` or `'space'`, or several of `:;,|` for a list that mixes them. */
  separator?: string | undefined
  /** The column of the passwords or hashes: a number from 1, or a name in the header. */
  column?: number | string | undefined
  /** The column of the counts: a number from 1, or a name in the header. */
  countColumn?: number | string | undefined
  /** Whether to accept an incomplete download of Have I Been Pwned. Default: `false`. */
  allowPartial?: boolean | undefined
}

export interface DownloadOptions extends OutputOptions {
  /** The base for `/range/XXXXX`. Default: `https://api.pwnedpasswords.com`. */
  apiUrl?: string | URL | undefined
  /** A part to fetch, such as `'00000-000FF'`. The filter is then marked partial. Default: all. */
  ranges?: string | undefined
  /** Requests at a time, from 1 to 512. Default: `64`. */
  concurrency?: number | undefined
  /** Whether to stop if a sample of ranges shows that the output is up to date. Default: `false`. */
  ifChanged?: boolean | undefined
}

/** Builds a filter file from lists, off the event loop and on all cores. */
export function buildFilter(options: BuildOptions): Promise<FilterInfo>

/** Builds a filter file from the Pwned Passwords API. After any interruption, the same call resumes. */
export function downloadFilter(options: DownloadOptions): Promise<FilterInfo>

// Errors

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
