// Joins a Go program to the vector kernel, which works in Go's own memory.

/**
 * @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} Runtime
 *   as Go's wasm_exec.js makes it
 */

/**
 * Each of the two modules imports from the other, so Go gets functions that look the kernel's up when called.
 * @param {Runtime} go
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Module} kernel
 * @returns {Promise<WebAssembly.Instance>} the program, ready to run
 */
export async function link(go, program, kernel) {
  /** @type {any} */
  const routines = {};
  /** @type {Record<string, (a: number, b: number, c: number, d: number) => void>} */
  const relays = {};
  for (const { name } of WebAssembly.Module.exports(kernel)) relays[name] = (a, b, c, d) => routines[name](a, b, c, d);
  const instance = await WebAssembly.instantiate(program, { ...go.importObject, kernel: relays });
  const { exports } = await WebAssembly.instantiate(kernel, { go: { mem: instance.exports.mem } });
  Object.assign(routines, exports);
  return instance;
}
