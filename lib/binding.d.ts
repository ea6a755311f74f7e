// What the checks need from Rust. The addon has all of it, and lib/wasm/binding.js puts it around WebAssembly.

import type * as addon from './native.js'

export type FilterHandle = Pick<addon.FilterHandle, 'info' | 'lookUp' | 'lookUpAtHand' | 'lookUpLater' | 'close'> & {
  startVerifying(): Verification
}
export type Verification = Pick<addon.Verification, 'poll' | 'release'>
export type BloomHandle = addon.BloomHandle
export type PolicyHandle = addon.PolicyHandle
export type RemoteLayout = addon.RemoteLayout

export interface Binding extends Pick<
  typeof addon,
  'BloomHandle' | 'HEADER_BYTES' | 'MAX_PASSWORD_CHARACTERS' | 'RemoteLayout' | 'VERDICT_KINDS'
> {
  FilterHandle: { builtin(): FilterHandle; fromBytes(bytes: Uint8Array, allowPartial: boolean): FilterHandle }
  PolicyHandle: new (settings: addon.PolicySettings, filters: any[]) => PolicyHandle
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
