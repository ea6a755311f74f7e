import type { LeaksieveError } from './errors.js'

/** A string is hashed as UTF-8. A Buffer, typed array or DataView is hashed as the bytes that it views. */
export type Password = string | ArrayBufferView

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
  /** A live view of the bits, which is a `Buffer` in Node.js. Assigning copies bits in, and throws if the length differs. */
  get bitArray(): typeof globalThis extends { Buffer: { isBuffer(value: any): value is infer Is } } ? Is : Uint8Array
  set bitArray(bits: Uint8Array)
  /** Throws `LEAKSIEVE_FILTER_FULL` once the filter holds about twice `expectedItems` passwords. */
  add(password: Password): void
  isLeaked(password: Password): boolean
}
