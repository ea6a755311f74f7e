// What `leaksieve/web` exports: all that needs no Node.js.

export * from './check.js'
export * from './errors.js'
export * from './filters.js'
export * from './online.js'
