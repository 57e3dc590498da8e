// Runs a Go test that was built for WebAssembly with the vector kernel: node wasm-exec.js GOROOT KERNEL TEST [FLAGS]
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { link } from "../site/link.js";

const [goRoot, kernel, ...command] = process.argv.slice(2);
Object.assign(globalThis, { fs, path });
await import(path.join(goRoot, "lib/wasm/wasm_exec.js"));

const go = new globalThis.Go();
go.argv = command;
go.env = { WANT_KERNEL: "simd128" };
go.exit = process.exit;
const compile = (file) => WebAssembly.compile(fs.readFileSync(file));
await go.run(await link(go, await compile(command[0]), await compile(kernel)));
