/** @type {(id: string) => HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id))
const [email, password, reveal, feedback] = ['email', 'password', 'reveal', 'feedback'].map(element)
const [form] = document.forms

/**
 * @param {string} message
 * @param {boolean} isRefused
 */
function tell(message, isRefused) {
  // A screen reader reads out each change, so the same words are not written again.
  if (feedback.textContent !== message) feedback.textContent = message
  feedback.className = isRefused ? 'refused' : 'accepted'
  password.setAttribute('aria-invalid', String(isRefused))
}

reveal.addEventListener('click', () => {
  const wasHidden = password.type === 'password'
  password.type = wasHidden ? 'text' : 'password'
  reveal.setAttribute('aria-pressed', String(wasHidden))
})

// The server decides, whatever the page has said.
form.addEventListener('submit', async (event) => {
  event.preventDefault()
  try {
    const body = new URLSearchParams({ email: email.value, password: password.value })
    const response = await fetch(form.action, { method: 'POST', body })
    tell((await response.json()).message, !response.ok)
    if (!response.ok) password.focus()
  } catch {
    tell('The server could not check the password. Please try again.', true)
  }
})

// Loaded last, so that the form works while it arrives.
const [{ createPasswordChecker }, rules] = await Promise.all([
  import('leaksieve/web'),
  fetch('rules.json').then((response) => response.json()),
])
const checker = createPasswordChecker(rules)

function giveFeedback() {
  if (password.value === '') return tell('', false)
  const verdict = checker.check(password.value, { context: email.value })
  tell(verdict.ok ? 'This password is not in our lists, and is not easy to guess.' : verdict.message, !verdict.ok)
}
form.addEventListener('input', giveFeedback)
if (feedback.textContent === '') giveFeedback()
