'use strict'

// Words a cure for those who type commands. crates/sieve/src/error.rs words it for programmers.

/**
 * @param {string} cure With each setting as `{name}` or `{name=value}`.
 * @returns {string} With each as a flag that can be pasted into a shell.
 */
function withFlags(cure) {
  return cure.replace(/\{(\w+)(?:=([^}]*))?\}/g, (_, /** @type {string} */ name, /** @type {string=} */ value) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`
    if (value === undefined || value === 'true') return flag
    return `${flag} ${/^[\w,:.-]+$/.test(value) ? value : `"${value}"`}`
  })
}

/** @param {Error & { advice?: import('../native.js').Advice }} error */
function messageOf({ message, advice }) {
  return advice ? `${advice.cause}; ${withFlags(advice.cure)}` : message
}

module.exports = { messageOf, withFlags }
