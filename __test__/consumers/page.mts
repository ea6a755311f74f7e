import { RemoteBreachFilter, checkPassword, createPasswordChecker, type Verdict } from 'leaksieve/web'
import * as lite from 'leaksieve/web/lite'

const filter = await RemoteBreachFilter.open('/hibp.sieve', { fetch })
export const verdicts: Verdict[] = [
  checkPassword(document.title, { minLength: 15 }),
  lite.checkPassword(document.title),
  await createPasswordChecker({ filter }).checkAsync(document.title),
]

// @ts-expect-error Nothing here brings in the types of Node.js.
export const bytes = Buffer.from('x')
