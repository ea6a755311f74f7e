import type { FilterInfo, HashKind } from './filters.js'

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

export interface OtherOutput {
  output: string | URL
  /** Bytes, or a size such as `'50MB'`. */
  maxSize: number | string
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
  /** Up to 15 more filters to make in the same pass, each equal to what its `maxSize` alone gives. Default: none. */
  also?: readonly OtherOutput[] | undefined
  /** Whether to store how often each entry was seen. Every input must then have counts. Default: `false`. */
  counts?: boolean | undefined
  /** The hash to store, and that lists of hashes are in. It is never guessed. Default: `'sha1'`. */
  hash?: HashKind | undefined
  /** Whether to go on when ranges of Have I Been Pwned are missing, and mark the filter partial. Default: `false`. */
  allowPartial?: boolean | undefined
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

/** Builds a filter file from the Pwned Passwords API, fetching 43 GB whatever its size. After any interruption, the same call resumes. */
export function downloadFilter(options: DownloadOptions): Promise<FilterInfo>
