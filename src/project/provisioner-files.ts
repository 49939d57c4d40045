import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SourceText } from '../compile/inputs.js';
import { compareBytes } from '../kube/json.js';
import { BUILT_IN_PROVISIONERS } from './defaults/index.js';
import { readText } from './files.js';
import { DEFAULT_PROVISIONERS_FILE, STATE_FOLDER } from './layout.js';

export const SHARED_SUFFIX = '.provisioners.yaml';
/** score-k8s refuses a whole project over one `patches` key, but never opens a file with this suffix. */
export const OWN_SUFFIX = '.podwright.yaml';

/** In order of precedence. The built-in types come last, and only to a project that has the default provisioners. */
export function readProvisionerFiles(folder: string): SourceText[] {
  const names = provisionerFileNames(folder);
  const files = names.map((file) => ({ file, text: readText(folder, file) }));
  return names.includes(DEFAULT_PROVISIONERS_FILE) ? [...files, ...BUILT_IN_PROVISIONERS] : files;
}

export function provisionerFileNames(folder: string): string[] {
  return readdirSync(join(folder, STATE_FOLDER), { withFileTypes: true })
    .filter(
      (entry) => !entry.isDirectory() && [SHARED_SUFFIX, OWN_SUFFIX].some((suffix) => entry.name.endsWith(suffix)),
    )
    .map(({ name }) => `${STATE_FOLDER}/${name}`)
    .sort(compareBytes);
}
