import { createReadStream, type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Manifest } from '../check/manifest.js';
import { readManifests } from '../check/read-manifests.js';
import { InputError } from '../findings/errors.js';
import { type Finding, isError } from '../findings/finding.js';
import { compareBytes } from '../kube/json.js';
import { reasonOf } from '../project/files.js';
import { decodeText, refuseIfTooLarge } from '../yaml/decode.js';
import type { Terminal } from './terminal.js';

export const STDIN = '<stdin>';

export interface ManifestInput {
  manifests: Manifest[];
  /** Files that could not be read or were skipped. Finding no object at all is an error. */
  findings: Finding[];
}

export interface InputFile {
  file: string;
  bytes: Uint8Array;
  text: string;
}

/** The objects in files, folders and `-`; with no path, the project's last output. */
export async function readManifestInput(paths: readonly string[], terminal: Terminal): Promise<ManifestInput> {
  if (!paths.length) return readGenerated();
  const findings: Finding[] = [];
  const manifests: Manifest[] = [];
  for await (const { file, text } of readInputFiles(paths, terminal, findings)) {
    const read = readManifests(text, file);
    for (const manifest of read.manifests) manifests.push(manifest);
    for (const finding of read.findings) findings.push(finding);
  }
  if (!manifests.length && !findings.some(isError)) findings.push(noObjectsIn(paths));
  return { manifests, findings };
}

/** As `readManifestInput`, for a command that must have all of its input: throws if any of it is unreadable. */
export async function requireManifests(paths: readonly string[], terminal: Terminal): Promise<Manifest[]> {
  const { manifests, findings } = await readManifestInput(paths, terminal);
  if (findings.some(isError)) throw new InputError(findings);
  terminal.findings(findings);
  return manifests;
}

async function readGenerated(): Promise<ManifestInput> {
  const { readLastOutput } = await import('../project/last-output.js');
  try {
    const { file, objects } = readLastOutput();
    return { manifests: objects, findings: objects.length ? [] : [noObjectsIn([file])] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const help = 'Name the files or folders to read, or run "podwright generate" first.';
    return {
      manifests: [],
      findings: error.findings.map((each) => (each.rule === 'no-output' ? { ...each, help } : each)),
    };
  }
}

/** Each file once, however many paths lead to it. What cannot be read is added to `findings`. */
export async function* readInputFiles(
  paths: readonly string[],
  terminal: Terminal,
  findings: Finding[],
): AsyncGenerator<InputFile> {
  const seen = new Set<string>();
  const pending = paths.toReversed();
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    const file = path === '-' ? STDIN : path;
    try {
      const identity = path === '-' ? STDIN : identityOf(path);
      if (seen.has(identity)) continue;
      seen.add(identity);
      const stats = path === '-' ? undefined : statSync(path);
      if (stats?.isDirectory()) {
        for (const entry of manifestPathsIn(path).reverse()) pending.push(entry);
        continue;
      }
      refuseIfTooLarge(stats?.size ?? 0, file);
      const bytes = stats?.isFile() ? readFileSync(path) : await readStream(path, file);
      const text = decodeText(bytes, file);
      if (!stats?.isFile()) terminal.rememberSource(file, text);
      yield { file, bytes, text };
    } catch (error) {
      findings.push(...(error instanceof InputError ? error.findings : [unreadable(file, error)]));
    }
  }
}

export function noObjectsIn(paths: readonly string[]): Finding {
  const place = paths.map((path) => (path === '-' ? 'standard input' : path)).join(', ');
  return {
    rule: 'no-objects',
    severity: 'error',
    message: `found no Kubernetes objects in ${place}`,
    help: 'A folder is searched for .yaml, .yml and .json files. If a program feeds this one, see whether it failed.',
  };
}

function identityOf(path: string): string {
  // The pipe behind a shell's `<(…)` has no real path.
  return statSync(path).isFIFO() ? path : realpathSync.native(path);
}

function manifestPathsIn(folder: string): string[] {
  const isWanted = (entry: Dirent): boolean => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return false;
    const target = entry.isSymbolicLink() ? statSync(join(folder, entry.name), { throwIfNoEntry: false }) : entry;
    return target?.isDirectory() === true || (/\.(ya?ml|json)$/i.test(entry.name) && (target?.isFile() ?? true));
  };
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (isWanted(entry) ? [entry.name] : []));
  return names.sort(compareBytes).map((name) => join(folder, name));
}

/** A pipe tells its size only by ending, so it is measured as it comes. */
async function readStream(path: string, file: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    refuseIfTooLarge(size, file);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function unreadable(file: string, error: unknown): Finding {
  return { rule: 'unreadable-file', severity: 'error', message: `cannot read ${file}: ${reasonOf(error)}`, file };
}
