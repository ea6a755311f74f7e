// What `leaksieve/web` exports.

export { checkPassword, checkPasswordAsync, createPasswordChecker } from '../check/index.js'
export { PasswordBloomFilter } from '../filters/bloom.js'
export { BreachFilter } from '../filters/breach-filter.js'
export { RemoteBreachFilter } from '../filters/remote-filter.js'
