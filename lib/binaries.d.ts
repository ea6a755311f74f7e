// The binaries that find-addon.js may load. `napi build` writes their one interface to native.d.ts.
declare module '*.node'
declare module '@leaksieve/*'

// What scripts/build-web.js embeds. Its data is in base64.
declare module 'embedded:parts' {
  export const inflateSync: (deflated: Uint8Array) => Uint8Array<ArrayBuffer>
  export const model: string
  export const list: string | undefined
  export const code: string | WebAssembly.Module
}
