'use strict'

// The page as the server sends it. It works as it is, and public/form.mjs adds the meter.

const languages = require('./public/labels.json')

/** @typedef {keyof typeof languages} Locale */

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)

/**
 * It is never given the password, so it cannot repeat it.
 *
 * @param {{ locale: Locale, email: string, refusal?: string, hasFailed?: boolean, isDone?: boolean }} state
 */
function renderPage({ locale, email, refusal, hasFailed, isDone }) {
  const labels = languages[locale]
  /**
   * `data-label` lets the script change the language in place.
   *
   * @type {(tag: string, key: Exclude<keyof typeof labels, 'scores'>, attributes?: string) => string}
   */
  const labelled = (tag, key, attributes = '') =>
    `<${tag} data-label="${key}" ${attributes}>${escape(labels[key])}</${tag}>`
  const options = Object.entries(languages).map(
    ([tag, { name }]) => `<option value="${tag}" lang="${tag}" ${tag === locale ? 'selected' : ''}>${name}</option>`,
  )

  return `<!doctype html>
<html lang="${locale}" dir="${labels.dir}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    ${labelled('title', isDone ? 'done' : 'title')}
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="/style.css">
    <script type="importmap">{ "imports": { "leaksieve/web/lite": "/leaksieve/lite.mjs" } }</script>
    <script type="module" src="/form.mjs"></script>
  </head>
  <body>
    <main>
      <form id="signup" method="post" action="/signup" ${isDone ? 'hidden' : ''}>
        ${labelled('h1', 'title')}
        ${labelled('label', 'email', 'for="email"')}
        <input id="email" name="email" type="email" dir="ltr" autocomplete="username" required value="${escape(email)}">

        <div class="password">
          ${labelled('label', 'password', 'id="password-label" for="password"')}
          <input id="password" name="password" type="password" dir="ltr" autocomplete="new-password" required
            autocapitalize="off" autocorrect="off" spellcheck="false" aria-describedby="score message tip"
            ${refusal ? 'aria-invalid="true" autofocus' : ''}>
          ${labelled('button', 'show', 'id="reveal" type="button" aria-describedby="password-label" hidden')}
        </div>
        <div id="meter"><span class="bars"><i></i><i></i><i></i><i></i><i></i></span><span id="score"></span></div>
        <div class="advice">
          <p id="message">${escape(refusal ?? labels.hint)}</p>
          <p id="tip">${escape(refusal ? labels.hint : labels.checkedByServer)}</p>
        </div>
        <p id="spoken" role="status"></p>

        ${labelled('button', 'submit', 'id="send" type="submit"')}
        <p id="problem" role="alert">${hasFailed ? escape(labels.failed) : ''}</p>
      </form>

      <div id="done" role="group" aria-labelledby="done-title" aria-describedby="account changed" tabindex="-1"
        ${isDone ? '' : 'hidden'}>
        ${labelled('h1', 'done', 'id="done-title"')}
        <p id="account" dir="ltr">${escape(email)}</p>
        <p id="changed"></p>
        ${labelled('p', 'example', 'class="note"')}
      </div>
    </main>

    <footer>
      ${labelled('label', 'language', 'for="locale"')}
      <select id="locale" name="locale" form="signup">${options.join('')}</select>
      <noscript>${labelled('button', 'change', 'form="signup" formaction="/" formnovalidate')}</noscript>
      ${labelled('p', 'translated', 'class="note"')}
    </footer>
  </body>
</html>
`
}

module.exports = { renderPage }
