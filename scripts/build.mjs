// Bundles the command line and the library into dist/. With --types, also writes the declarations.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: { cli: 'src/cli/bin.ts', index: 'src/index.ts' },
  outdir: 'dist',
  bundle: true,
  // Each command loads only the chunks that it needs.
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  loader: { '.yaml': 'text' },
  logLevel: 'warning',
});

if (process.argv.includes('--types')) {
  execSync('tsc --declaration --emitDeclarationOnly --outDir dist/types', { stdio: 'inherit' });
}
