// Lets `npm start` and `npm test` work on a fresh clone: installs the dependencies when they are missing or stale.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
}
