// The binaries that find-addon.js may load. `napi build` writes their one interface to native.d.ts.
declare module '*.node'
declare module '@leaksieve/*'

// What scripts/build-web.js embeds. The model and the list are in base64.
declare module 'embedded:parts' {
  export const model: string
  export const list: string | undefined
  export const code: string | WebAssembly.Module
}
