'use strict'

// Synthetic keyboard walks. The layouts are written out here, apart from the model's own tables.

/** Ten keys of each row, plain and shifted, such that a column slants like `1qaz`. */
const LAYOUTS = {
  QWERTY: ['1234567890 qwertyuiop asdfghjkl; zxcvbnm,./', '!@#$%^&*() QWERTYUIOP ASDFGHJKL: ZXCVBNM<>?'],
  QWERTZ: ['1234567890 qwertzuiop asdfghjklö yxcvbnm,.-', '!"§$%&/()= QWERTZUIOP ASDFGHJKLÖ YXCVBNM;:_'],
  AZERTY: ['&é"\'(-è_çà azertyuiop qsdfghjklm wxcvbn,;:!', '1234567890 AZERTYUIOP QSDFGHJKLM WXCVBN?./§'],
  Russian: ['1234567890 йцукенгшщз фывапролдж ячсмитьбю.', '!"№;%:?*() ЙЦУКЕНГШЩЗ ФЫВАПРОЛДЖ ЯЧСМИТЬБЮ,'],
  UK: ['1234567890 qwertyuiop asdfghjkl; zxcvbnm,./', '!"£$%^&*() QWERTYUIOP ASDFGHJKL: ZXCVBNM<>?'],
  Dvorak: ["1234567890 ',.pyfgcrl aoeuidhtns ;qjkxbmwvz", '!@#$%^&*() "<>PYFGCRL AOEUIDHTNS :QJKXBMWVZ'],
  Spanish: ['1234567890 qwertyuiop asdfghjklñ zxcvbnm,.-', '!"·$%&/()= QWERTYUIOP ASDFGHJKLÑ ZXCVBNM;:_'],
  Swedish: ['1234567890 qwertyuiop asdfghjklö zxcvbnm,.-', '!"#¤%&/()= QWERTYUIOP ASDFGHJKLÖ ZXCVBNM;:_'],
  Turkish: ['1234567890 qwertyuıop asdfghjklş zxcvbnmöç.', "!'^+%&/()= QWERTYUIOP ASDFGHJKLŞ ZXCVBNMÖÇ:"],
  Czech: ['+ěščřžýáíé qwertzuiop asdfghjklů yxcvbnm,.-', '1234567890 QWERTZUIOP ASDFGHJKL" YXCVBNM?:_'],
  Ukrainian: ['1234567890 йцукенгшщз фівапролдж ячсмитьбю.', '!"№;%:?*() ЙЦУКЕНГШЩЗ ФІВАПРОЛДЖ ЯЧСМИТЬБЮ,'],
  Korean: [
    '1234567890 ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ; ㅋㅌㅊㅍㅠㅜㅡ,./',
    '!@#$%^&*() ㅃㅉㄸㄲㅆㅛㅕㅑㅒㅖ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ: ㅋㅌㅊㅍㅠㅜㅡ<>?',
  ],
}
const [ROWS, COLUMNS] = [4, 10]
const range = (start, length) => Array.from({ length }, (_, index) => start + index)
const isKey = ([row, column]) => row >= 0 && row < ROWS && column >= 0 && column < COLUMNS

/** Strokes side by side over a block of keys, in either direction, each the same way or back and forth. */
function block(random, byRow) {
  const [height, width] = byRow
    ? [1 + random.below(ROWS), 3 + random.below(COLUMNS - 2)]
    : [2 + random.below(ROWS - 1), 2 + random.below(5)]
  const [rows, columns] = [
    range(random.below(ROWS - height + 1), height),
    range(random.below(COLUMNS - width + 1), width),
  ]
  for (const line of [rows, columns]) if (random.below(3) === 0) line.reverse()
  const strokes = byRow
    ? rows.map((row) => columns.map((column) => [row, column]))
    : columns.map((column) => rows.map((row) => [row, column]))
  const turnsBack = random.below(4) === 0
  return strokes.map((stroke, index) => (turnsBack && index % 2 ? stroke.toReversed() : stroke))
}

/** 8 to 12 keys, each any neighbour of the last. */
function wander(random) {
  const keys = [[random.below(ROWS), random.below(COLUMNS)]]
  for (const length = 8 + random.below(5); keys.length < length;) {
    const [row, column] = keys.at(-1)
    const [down, right] = random.pick([
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
      [1, -1],
      [-1, 1],
    ])
    if (isKey([row + down, column + right])) keys.push([row + down, column + right])
  }
  return [keys]
}

const SHAPES = {
  'by row': (random) => block(random, true),
  'by column': (random) => block(random, false),
  wandering: wander,
}

/**
 * A walk of 8 or more keys, with `separator` between its strokes. With `shift`, it is held for the whole walk, for some
 * strokes, or for the first key.
 */
function walk(random, { layout, shape, shift, separator = '' }) {
  const keys = LAYOUTS[layout].map((plane) => plane.split(' '))
  const isShifted = shift
    ? random.pick([() => true, (stroke) => stroke % 2 === 1, (stroke, key) => stroke + key === 0])
    : () => false
  for (;;) {
    const typed = SHAPES[shape](random).map((stroke, index) =>
      stroke.map(([row, column], key) => keys[Number(isShifted(index, key))][row][column]),
    )
    if (typed.flat().length >= 8) return typed.map((stroke) => stroke.join('')).join(separator)
  }
}

module.exports = { LAYOUTS: Object.keys(LAYOUTS), SHAPES: Object.keys(SHAPES), walk }
