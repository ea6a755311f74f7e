'use strict'

// Draws docs/refusals.svg.

const { GRID, OURS, THEIRS, figures, save, text } = require('./drawing.js')

const PLOT = { left: 56, right: 510, top: 64, bottom: 290 }
const LENGTHS = [10, 11, 12, 13, 14, 15, 16, 17]
const SERIES = [
  { name: 'leaksieve', colour: OURS, style: 'stroke-width="3"' },
  { name: 'its lite build', colour: OURS, style: 'stroke-dasharray="5 4" stroke-width="1.5"' },
  { name: 'zxcvbn', colour: THEIRS, style: 'stroke-width="2"' },
]

const rows = LENGTHS.map((length) => figures(length === LENGTHS.at(-1) ? `${length} or more` : `${length} characters`))

/** @param {number} index */
const x = (index) => Math.round(PLOT.left + (index / (LENGTHS.length - 1)) * (PLOT.right - PLOT.left))

/** @param {number} percent */
const y = (percent) => Math.round(PLOT.bottom - (percent / 100) * (PLOT.bottom - PLOT.top))

const grid = [0, 25, 50, 75, 100].flatMap((percent) => [
  `<path d="M${PLOT.left} ${y(percent)}H${PLOT.right}" stroke="${GRID}"/>`,
  text(PLOT.left - 8, y(percent) + 4, `${percent}%`, 'text-anchor="end"'),
])
const lengths = LENGTHS.map((length, index) =>
  text(x(index), PLOT.bottom + 20, `${length}${length === LENGTHS.at(-1) ? '+' : ''}`, 'text-anchor="middle"'),
)
const lines = SERIES.flatMap(({ name, colour, style }, column) => [
  `<polyline points="${rows.map((row, index) => `${x(index)},${y(row[column])}`).join(' ')}" fill="none" stroke="${colour}" ${style}/>`,
  text(PLOT.right + 10, y(rows[rows.length - 1][column]) + 4, name, `fill="${colour}"`),
])

save(
  'refusals.svg',
  [620, 335],
  [
    text(PLOT.left, 26, 'Leaked passwords refused, by length', 'font-size="17" font-weight="bold"'),
    text(
      PLOT.left,
      45,
      'With the default install, of real passwords that were left out of training',
      `fill="${THEIRS}"`,
    ),
    ...grid,
    ...lengths,
    text((PLOT.left + PLOT.right) / 2, PLOT.bottom + 38, 'Characters', 'text-anchor="middle"'),
    ...lines,
  ],
)
