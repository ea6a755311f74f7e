// What the checks need from Rust. The addon has all of it, and lib/wasm/binding.js puts it around WebAssembly.

import type * as addon from './native.js'

/** In WebAssembly every filter is in memory, so `lookUpLater` is never needed, and is missing. */
export type FilterHandle = Pick<addon.FilterHandle, 'info' | 'lookUp' | 'lookUpLater' | 'close'> & {
  startVerifying(): Verification
}
export type Verification = Pick<addon.Verification, 'poll' | 'release'>
export type { BloomHandle, CheckerHandle, RemoteLayout } from './native.js'

export interface Binding extends Pick<
  typeof addon,
  | 'BloomHandle'
  | 'CheckerHandle'
  | 'RemoteLayout'
  | 'countInRange'
  | 'headerBytes'
  | 'maxPasswordCharacters'
  | 'optionNames'
  | 'rangePrefix'
> {
  FilterHandle: { builtin(): FilterHandle; fromBytes(bytes: Uint8Array, allowPartial: boolean): FilterHandle }
}

export interface Host {
  binding: Binding
  /** Missing where there is no `node:diagnostics_channel`. */
  verdictChannel?: { hasSubscribers: boolean; publish(message: import('leaksieve').VerdictEvent): void }
  /** Set in the lite build. */
  hasNoList?: boolean
  /** Throws where there is no addon. */
  loadFilterFile(): typeof import('./filters/filter-file.js').FilterFile
}
