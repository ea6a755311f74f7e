'use strict'

/**
 * @param {import('../native.js').Info} info
 * @returns {import('leaksieve').FilterInfo}
 */
function toFilterInfo(info) {
  return Object.freeze({ ...info, createdAt: new Date(info.createdAt * 1000) })
}

module.exports = { toFilterInfo }
