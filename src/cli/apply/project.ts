import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { OperationError } from '../../findings/errors.js';
import { projectName } from '../../project/identity.js';

/**
 * The project of an input for which none was named: that of its folder, so that `apply shop/` and `apply blog/` do not
 * prune each other. Input that has no one folder is marked apart from every folder's, and cannot prune.
 */
export function defaultProject(paths: readonly string[], isPruning: boolean, cwd = '.'): string {
  const [folder, ...others] = new Set((paths.length ? paths : ['.']).map((path) => folderOf(path, cwd)));
  if (folder && !others.length) return projectName(folder);
  if (!isPruning) return `${projectName(cwd)}-loose`;
  throw new OperationError(
    'cannot tell which project to prune: the input is not from one folder in or below this one',
    {
      help: 'Name it with --project, in this and every later apply of these manifests.',
    },
  );
}

/** Nothing for a pipe, or for a place elsewhere such as /tmp, where unrelated manifests meet. */
function folderOf(path: string, cwd: string): string | undefined {
  const full = resolve(cwd, path);
  const stats = path === '-' ? undefined : statSync(full, { throwIfNoEntry: false });
  if (!stats?.isFile() && !stats?.isDirectory()) return undefined;
  const folder = realpathSync(stats.isFile() ? dirname(full) : full);
  const way = relative(realpathSync(cwd), folder);
  return way.split(sep)[0] === '..' || isAbsolute(way) ? undefined : folder;
}
