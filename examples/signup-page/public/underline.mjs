// Underlines parts of an input with its background, so that the text is copied nowhere in the document.

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'))

/** These are not drawn in the order of their offsets. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/

/**
 * @param {HTMLInputElement} input
 * @param {{ start: number, end: number }[]} pieces
 */
export function underline(input, pieces) {
  const { fontSize, fontFamily } = getComputedStyle(input)
  ruler.font = `${fontSize} ${fontFamily}`
  /** @param {number} offset */
  const pixelsTo = (offset) => ruler.measureText(input.value.slice(0, offset)).width - input.scrollLeft

  const lines = (RIGHT_TO_LEFT.test(input.value) ? [] : pieces).map(({ start, end }) => {
    // A pixel short at each end, to set neighbours apart.
    const [left, right] = [pixelsTo(start) + 1, pixelsTo(end) - 1]
    return `linear-gradient(to right, transparent ${left}px, var(--bad) 0 ${right}px, transparent 0)`
  })
  input.style.backgroundImage = lines.join()
}
