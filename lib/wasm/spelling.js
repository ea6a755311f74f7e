'use strict'

// The module as ASCII for a script. Unlike base64, it spells a byte the same way wherever it stands, so it compresses
// as the bytes would. Deflating the module instead would double the time that a page takes to start it.

/** A byte's low six bits are one of the 64 characters from this one on. */
const FIRST_LOW = ';'.charCodeAt(0)
/** Before that, its high two bits are one of the three characters after this, unless they are 0. */
const NO_HIGH = '"'.charCodeAt(0)

/** @param {Uint8Array} bytes */
function spell(bytes) {
  const high = (/** @type {number} */ byte) => (byte < 64 ? '' : String.fromCharCode(NO_HIGH + (byte >> 6)))
  return Array.from(bytes, (byte) => high(byte) + String.fromCharCode(FIRST_LOW + (byte & 63))).join('')
}

/** @param {string} text */
function unspell(text) {
  const bytes = new TextEncoder().encode(text)
  let length = 0
  for (let at = 0; at < bytes.length; at++) {
    const high = bytes[at] < FIRST_LOW ? bytes[at++] - NO_HIGH : 0
    bytes[length++] = (high << 6) | (bytes[at] - FIRST_LOW)
  }
  return bytes.subarray(0, length)
}

module.exports = { spell, unspell }
