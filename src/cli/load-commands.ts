import { createRequire } from 'node:module';
import type { main } from './main.js';

// Reading and compiling our code would be half of a short run. So the build makes one bundle of it, runs that once,
// and keeps the bytecode. Node 20 can be given bytecode only for a script, not for a module.

const require = createRequire(import.meta.url);
// Importing these as modules would also load all that they export lazily, such as streams.
const { existsSync, readFileSync, writeFileSync } = require('node:fs') as typeof import('node:fs');
const { fileURLToPath } = require('node:url') as typeof import('node:url');
const { Script } = require('node:vm') as typeof import('node:vm');

const BUNDLE = new URL('commands.cjs', import.meta.url);
/** Any other release of Node finds no such file, and compiles the bundle as usual. */
const BYTECODE = new URL(`commands.${process.version}-${process.platform}-${process.arch}.bin`, import.meta.url);

export function loadCommands(): { main: typeof main; saveBytecode(): void } {
  const code = `(function (module, require, importPackage, bundleUrl) {${readFileSync(BUNDLE, 'utf8')}\n})`;
  const cachedData = existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  const script = new Script(code, { filename: fileURLToPath(BUNDLE), cachedData });
  const module = { exports: {} as { main: typeof main } };
  script.runInThisContext()(module, require, (name: string) => import(name), BUNDLE.href);
  return { main: module.exports.main, saveBytecode: () => writeFileSync(BYTECODE, script.createCachedData()) };
}
