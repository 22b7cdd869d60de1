/** The Wasm build of assembly/, in base64. Made by vite.kernels.ts. */
declare module 'virtual:wasm-core' {
  const base64: string;
  export default base64;
}
