// What `leaksieve/web` exports.

import { code } from 'embedded:parts'
import { checkPassword, estimatePassword } from '../check/index.js'

export {
  checkPassword,
  checkPasswordAsync,
  createPasswordChecker,
  estimatePassword,
  estimatePasswordAsync,
} from '../check/index.js'
export { PasswordBloomFilter } from '../filters/bloom.js'
export { BreachFilter } from '../filters/breach-filter.js'
export { PwnedPasswordsApi } from '../filters/pwned-passwords-api.js'
export { RemoteBreachFilter } from '../filters/remote-filter.js'

// V8 compiles each function when it is first called. At the edge a request's CPU time is scarce, and start-up's is not.
if (typeof code !== 'string') {
  for (const judge of [checkPassword, estimatePassword]) judge('i love you Änn qwerty 1987', { context: 'Ann' })
}
