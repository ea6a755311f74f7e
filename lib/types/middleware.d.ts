/// <reference types="node" />

import type { IncomingMessage, ServerResponse } from 'node:http'
import type { AsyncCheckOptions, CallOptions, ContextWords, Refusal } from './check.js'

/** A request after a body parser. Annotate a callback's parameter to get your framework's own type instead. */
export type ParsedRequest = IncomingMessage & { body?: any }

/** The part of Express's response that the middleware uses. */
export type JsonResponse = ServerResponse & { status(code: number): { json(body: any): unknown } }

export type Next = (error?: any) => void

/** Typed against `node:http`, so that it has no say in the types that Express infers for the other handlers. */
export type Middleware = (req: IncomingMessage, res: ServerResponse, next: Next) => void

/** A value, or a function that gives it for each request. */
export type PerRequest<Value, Req> = Value | ((req: Req) => Value | undefined | Promise<Value | undefined>)

export interface MiddlewareOptions<Req = ParsedRequest, Res = JsonResponse> extends Omit<
  AsyncCheckOptions,
  keyof CallOptions
> {
  /**
   * Where the password is: a name or dotted path in `req.body`, or a function of the request.
   * Default: each field, up to five levels down, that is named as a new password, such as `password`, `newPassword`,
   * `userPassword` or `password1`.
   */
  field?: string | ((req: Req) => unknown) | undefined
  /** Whether a request without the field passes. An empty string or `null` is still refused. Default: `false`. */
  optional?: boolean | undefined
  /** Words that the password must not be made from. Default: none. */
  context?: PerRequest<ContextWords, Req> | undefined
  /** The password that is being replaced, as in `(req) => req.body.currentPassword`. Default: none. */
  previous?: PerRequest<string, Req> | undefined
  /** The language of a refusal, as in `(req) => req.headers['accept-language']`. Default: `'en'`. */
  locale?: PerRequest<string, Req> | undefined
  /** Answers a refused request. Calling `next()` lets it through. Default: status 400 with `{ error, message }`. */
  onReject?: ((verdict: Refusal, req: Req, res: Res, next: Next) => unknown) | undefined
}

/** Refuses a request whose new password fails `checkPassword`. Put it after a body parser. */
export function validatePasswordMiddleware(req: IncomingMessage, res: ServerResponse, next: Next): void

/** Makes middleware with options, which are checked now. A failed lookup goes to `next(error)`. */
export function createPasswordMiddleware<
  Req extends IncomingMessage = ParsedRequest,
  Res extends ServerResponse = JsonResponse,
>(options?: MiddlewareOptions<Req, Res>): Middleware

/** An error handler that passes on a body parser's error without the body, which may hold a password. */
export function hideBodyErrors(error: any, req: IncomingMessage, res: ServerResponse, next: Next): void
