import type { BetterAuthPlugin } from 'better-auth'
import type { AsyncCheckOptions } from '../../index.js'

export interface PluginOptions extends Omit<AsyncCheckOptions, 'locale' | 'previous'> {
  /** The language of a refusal, or a function that gives it, such as from `Accept-Language`. Default: `'en'`. */
  locale?: string | ((request: Request) => string | null | undefined | Promise<string | null | undefined>) | undefined
}

/**
 * A better-auth plugin that checks the new password on every route that sets one, with the user's name and address as
 * context and, at a change, the current password as `previous`. A refusal is status 400 with the code
 * `PASSWORD_COMPROMISED`. The options are checked now.
 */
export function leaksieve(options?: PluginOptions): {
  id: 'leaksieve'
  init: (context: { version?: string }) => void
  hooks: NonNullable<BetterAuthPlugin['hooks']>
  $ERROR_CODES: { PASSWORD_COMPROMISED: { readonly code: 'PASSWORD_COMPROMISED'; message: string } }
}
