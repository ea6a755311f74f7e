'use strict'

const { invalidArgument } = require('../errors.js')

/**
 * @param {import('../native.js').Info} info
 * @returns {import('leaksieve').FilterInfo}
 */
function toFilterInfo(info) {
  return Object.freeze({ ...info, createdAt: new Date(info.createdAt * 1000) })
}

/** @param {{ counts: boolean }} info */
function requireCounts({ counts }) {
  if (!counts) throw invalidArgument('the filter has no counts; make one with counts: true')
}

module.exports = { requireCounts, toFilterInfo }
