'use strict'

// A second reader, written from docs/format.md alone, to show that the document is enough.

const assert = require('node:assert')
const { crc32 } = require('node:zlib')

const G = 0x9e3779b97f4a7c15n
const u64 = (value) => BigInt.asUintN(64, value)
const min = (a, b) => (a < b ? a : b)
const max = (a, b) => (a > b ? a : b)

function mix(x) {
  x = u64((x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n)
  x = u64((x ^ (x >> 27n)) * 0x94d049bb133111ebn)
  return x ^ (x >> 31n)
}

/** The slots that a key selects in a ribbon. */
function selectedSlots(fingerprint, slots, seed) {
  const multiplier = mix(G + BigInt(seed)) | 1n
  const lastStart = BigInt(slots - 64)
  const drawn = ((u64(fingerprint * multiplier) >> 32n) * (lastStart + 41n)) >> 32n
  const start = Number(min(max(drawn - 20n, 0n), lastStart))
  const coefficients = mix(fingerprint ^ multiplier) | 1n
  return Array.from({ length: 64 }, (_, bit) => start + bit).filter((_, bit) => (coefficients >> BigInt(bit)) & 1n)
}

/** Checks the checksum that ends `piece`, and gives the rest. */
function payloadOf(piece, salt) {
  const mask = Number(BigInt.asUintN(32, mix(u64(salt))))
  assert.equal((crc32(piece.subarray(0, -4)) ^ mask) >>> 0, piece.readUInt32LE(piece.length - 4))
  return piece.subarray(0, -4)
}

function countIn(record, fingerprint, slots, seed) {
  let position = 0
  const bitAt = (at) => (record.readUInt8(at >> 3) >> (at % 8)) & 1
  function number(order) {
    let [zeros, rest] = [0, 0]
    while (bitAt(position++) === 0) zeros++
    for (let bit = 0; bit < zeros + order; bit++) rest += bitAt(position++) * 2 ** bit
    return 2 ** (zeros + order) + rest - 2 ** order
  }

  let code = 0
  for (let rung = 0, rungs = number(0); rung < rungs; rung++) {
    if (rung > 0) [slots, seed] = [64 + number(8), number(0)]
    const [width, selected] = [number(0), selectedSlots(fingerprint, slots, seed)]
    code <<= width
    for (let column = 0; column < width; column++, position += slots) {
      code += selected.reduce((sum, slot) => sum ^ bitAt(position + slot), 0) << column
    }
    const [listed, order] = [number(0), number(0)]
    for (let index = 0, count = 0; index < listed; index++) {
      count += number(order) + 1
      if (index === code) return count
    }
    code -= listed
  }
  return 1
}

/** Gives a function of a hash: false if it is absent, and otherwise its count, or true where there are no counts. */
function specReader(file) {
  assert.equal(file.toString('latin1', 0, 8), '\x89SIEVE\r\n')
  const headerBytes = { 1: 64, 2: 96 }[file.readUInt32LE(8)]
  assert.equal(crc32(file.subarray(0, headerBytes - 4)), file.readUInt32LE(headerBytes - 4))
  const [r, identity, blocks, groupCount] = [
    file[12],
    file.readBigUInt64LE(40),
    file.readUInt32LE(48),
    file.readUInt32LE(52),
  ]
  const [perSector, pageCount] = [r < 14 ? 16 : 8, Math.ceil(blocks / 64)]
  const sectors = file.subarray(headerBytes, headerBytes + blocks * 8 * r + 4 * Math.ceil(blocks / perSector))
  const hasCounts = file[15] === 1
  const directory = headerBytes + sectors.length + (hasCounts ? Number(file.readBigUInt64LE(64)) : 0)
  const index = file.subarray(directory + (hasCounts ? 8 * (pageCount + 1) : 0))
  assert.equal(index.length, 17 * groupCount + 2 * pageCount)
  assert.equal(crc32(index), file.readUInt32LE(56))
  const groups = Array.from({ length: groupCount }, (_, group) => ({
    firstKey: index.readBigUInt64LE(17 * group) | (BigInt(index.readUInt32LE(17 * group + 8)) << 64n),
    firstPage: index.readUInt32LE(17 * group + 12),
    shift: BigInt(index[17 * group + 16]),
  }))
  const record = (page) => index.readUInt16LE(17 * groupCount + 2 * page)

  function slotValue(block, slot) {
    const sector = Math.floor(block / perSector)
    const sectorBytes = perSector * 8 * r + 4
    const payload = payloadOf(
      sectors.subarray(sector * sectorBytes, (sector + 1) * sectorBytes),
      identity + BigInt(sector),
    )
    let value = 0n
    for (let bit = 0; bit < r; bit++) {
      value |= ((payload.readBigUInt64LE(8 * ((block % perSector) * r + bit)) >> BigInt(slot)) & 1n) << BigInt(bit)
    }
    return value
  }

  return function lookUp(hash) {
    const key = BigInt(`0x${hash.slice(0, 24)}`)
    const at = Math.max(
      0,
      groups.findLastIndex((group) => group.firstKey <= key),
    )
    const lastPage = (groups[at + 1]?.firstPage ?? pageCount) - 1
    let [page, granules] = [groups[at].firstPage, max(0n, key - groups[at].firstKey) >> groups[at].shift]
    while (page < lastPage && granules >= record(page) >> 7) granules -= BigInt(record(page++) >> 7)

    const fingerprint = mix((key >> 32n) ^ u64(BigInt.asUintN(32, key) * G))
    const [slots, seed] = [64 * Math.min(64, blocks - 64 * page), record(page) & 127]
    const values = selectedSlots(fingerprint, slots, seed).map((slot) => slotValue(64 * page + (slot >> 6), slot % 64))
    const isPresent = file.readBigUInt64LE(24) > 0n && values.reduce((a, b) => a ^ b) === BigInt.asUintN(r, fingerprint)
    if (!isPresent || !hasCounts) return isPresent

    const [start, end] = [page, page + 1].map((entry) => Number(file.readBigUInt64LE(directory + 8 * entry)))
    return countIn(payloadOf(file.subarray(start, end), ~identity + BigInt(page)), fingerprint, slots, seed)
  }
}

module.exports = { specReader }
