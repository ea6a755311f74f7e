import type { BetterAuthPlugin } from 'better-auth'
import type { AsyncCheckOptions } from '../../index.js'

/**
 * A better-auth plugin that checks the new password on every route that sets one, with the user's name and address as
 * context. A refusal is status 400 with the code `PASSWORD_COMPROMISED`. The options are checked now.
 */
export function leaksieve(options?: AsyncCheckOptions): {
  id: 'leaksieve'
  init: (context: { version?: string }) => void
  hooks: NonNullable<BetterAuthPlugin['hooks']>
  $ERROR_CODES: { PASSWORD_COMPROMISED: { readonly code: 'PASSWORD_COMPROMISED'; message: string } }
}
