// What `leaksieve/web` exports.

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
