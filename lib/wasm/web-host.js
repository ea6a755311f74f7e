'use strict'

// What lib/host.js is for Node.js. scripts/build-web.js makes the module `embedded:parts`.

const { code, list, model } = require('embedded:parts')
const { codedError } = require('../errors.js')
const { createBinding } = require('./binding.js')
const { unspell } = require('./spelling.js')

/** @param {string} base64 */
function decode(base64) {
  // Ten times as fast, where there is one.
  if ('fromBase64' in Uint8Array) return /** @type {(text: string) => Uint8Array} */ (Uint8Array.fromBase64)(base64)
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index)
  return bytes
}

/** @type {import('../binding.js').Host} */
module.exports = {
  binding: createBinding({
    module:
      typeof code === 'string'
        ? new WebAssembly.Module(unspell(code))
        : // Next.js imports it in another realm, and the glue tests it with `instanceof`.
          Object.setPrototypeOf(code, WebAssembly.Module.prototype),
    model: decode(model),
    isModelDeflated: true,
    list: list === undefined ? undefined : decode(list),
    allocateBits: (length) => new Uint8Array(length),
  }),
  hasNoList: list === undefined,
  loadFilterFile() {
    const cure = 'use BreachFilter.fromBytes or RemoteBreachFilter, or import from "leaksieve" in Node.js'
    throw codedError('LEAKSIEVE_NO_BINARY', `leaksieve/web cannot open files; ${cure}`)
  },
}
