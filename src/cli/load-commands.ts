import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { main } from './main.js';

// Reading and compiling our code would be half of a short run. So the build makes one bundle of it, runs that once,
// and keeps the bytecode. Node 20 can be given bytecode only for a script, not for a module.

const BUNDLE = join(import.meta.dirname, 'commands.cjs');
/** Any other release of Node finds no such file, and compiles the bundle as usual. */
const BYTECODE = join(import.meta.dirname, `commands.${process.version}-${process.platform}-${process.arch}.bin`);

export function loadCommands(): { main: typeof main; saveBytecode(): void } {
  const cachedData = existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  // The bundle is all ASCII, and Latin-1 takes no decoding.
  const script = new Script(readFileSync(BUNDLE, 'latin1'), { filename: BUNDLE, cachedData });
  const module = { exports: {} as { main: typeof main } };
  script.runInThisContext()(module, requireForBundle, (name: string) => import(name), pathToFileURL(BUNDLE).href);
  return { main: module.exports.main, saveBytecode: () => writeFileSync(BYTECODE, script.createCachedData()) };
}

const load = createRequire(BUNDLE);

/** Commander asks for child_process at once. That loads all of Node's networking, and few runs start a program. */
function requireForBundle(name: string): unknown {
  return name === 'node:child_process' ? new Proxy({}, { get: (_, key) => load(name)[key] }) : load(name);
}
