import type { Password, RemoteOptions } from './filters.js'

export interface PwnedPasswordsApiOptions extends Pick<RemoteOptions, 'timeout' | 'fetch'> {
  /** The base for `/range/XXXXX`. Default: `https://api.pwnedpasswords.com`. */
  apiUrl?: string | URL | undefined
}

/**
 * A filter with counts that asks the Pwned Passwords API, which learns five hex digits of the password's SHA-1 hash.
 * A failed request is an error, never "not leaked". It has no `isLeaked`, as a promise from that would always be truthy.
 */
export class PwnedPasswordsApi {
  constructor(options?: PwnedPasswordsApiOptions)
  /** Looks up exactly these bytes. It makes no request for what the built-in list holds. */
  isLeakedAsync(password: Password): Promise<boolean>
  /** How often exactly these bytes were seen, or 0. It always makes a request: the built-in list has no counts. */
  countAsync(password: Password): Promise<number>
}
