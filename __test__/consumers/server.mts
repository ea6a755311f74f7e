import { createServer } from 'node:http'
import express, { type Request, type Response } from 'express'
import {
  BreachFilter,
  PasswordBloomFilter,
  RemoteBreachFilter,
  buildFilter,
  checkPassword,
  createPasswordChecker,
  createPasswordMiddleware,
  downloadFilter,
  hideBodyErrors,
  validatePasswordMiddleware,
  type FilterInfo,
  type Pattern,
} from 'leaksieve'

const app = express()
app.use(validatePasswordMiddleware)
app.post('/users/:id', express.json(), validatePasswordMiddleware, (req, res) => {
  res.status(201).json({ id: req.params.id.length, name: req.body.name })
})

const remote = await RemoteBreachFilter.open('https://files.example.com/hibp.sieve', { fetch })
app.post(
  '/inferred',
  createPasswordMiddleware({
    filter: [remote, BreachFilter.builtin(), new PasswordBloomFilter()],
    context: (req) => [req.body.email],
    onReject: (verdict, _req, res) => res.status(422).json({ reason: verdict.reason }),
  }),
)
app.post(
  '/annotated',
  createPasswordMiddleware({
    field: (req: Request) => req.query.password,
    onReject: (verdict, req: Request, res: Response) => res.redirect(`${req.path}?${verdict.reason}`),
  }),
)
app.use(hideBodyErrors)
createServer((req, res) => validatePasswordMiddleware(req, res, () => res.end()))

const verdict = checkPassword(null)
export const message: string = verdict.ok ? '' : verdict.message
export const info: FilterInfo = await buildFilter({ inputs: ['list'], output: 'out', maxSize: '50MB' })

const counted = BreachFilter.open('hibp.sieve', { watch: true, allowPartial: false })
const { check, checkAsync } = createPasswordChecker({
  filter: counted,
  minLength: 15,
  threshold: 4,
  banned: new Set(['zorblax']),
})
const later = await checkAsync('x', { context: ['Ann', undefined] })
export const pattern: Pattern | undefined = later.ok ? undefined : later.pattern
export const counts: number[] = [
  check('x').count ?? 0,
  counted.count('x'),
  counted.countHash('00'),
  await remote.countAsync('x'),
]
await downloadFilter({ output: 'out', counts: true, hash: 'ntlm', ifChanged: true })
await buildFilter({
  inputs: 'list.csv',
  output: 'out',
  separator: ',',
  column: 'password',
  countColumn: 2,
  force: true,
})

// @ts-expect-error No such hash.
await downloadFilter({ output: 'out', hash: 'md5' })
// @ts-expect-error A call takes only a context.
check('x', { minLength: 8 })
// @ts-expect-error A verdict that may be ok has no reason.
export const reason = verdict.reason
// @ts-expect-error The synchronous check cannot wait.
checkPassword('x', { filter: remote })
// @ts-expect-error A misspelt option.
createPasswordMiddleware({ feild: 'x' })
