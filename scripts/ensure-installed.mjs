// Lets every script work in a fresh clone: installs the dependencies unless the locked versions are there already.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);

const { packages } = readJson('package-lock.json');
const isInstalled = (folder) => readJson(`${folder}/package.json`)?.version === packages[folder].version;
const names = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });

if (!names.every((name) => isInstalled(`node_modules/${name}`))) {
  // Inside another npm command, such as `npm pack --dry-run`, its settings would reach this one.
  const local = '--global=false --location=project --dry-run=false --prefix=.';
  execSync(`npm ci --include=dev --ignore-scripts ${local}`, { stdio: ['ignore', 2, 2] });
}
