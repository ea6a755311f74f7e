// The binaries that find-addon.js may load. `napi build` writes their one interface to native.d.ts.
declare module '*.node'
declare module '@leaksieve/*'
