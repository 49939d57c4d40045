#!/usr/bin/env bash
# Installs podwright outside the checkout, from `npm pack` and from a git URL, and uses each as a new user would.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

use() (
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{"type": "module"}' >package.json
  npm install --no-audit --no-fund --loglevel=error "$2"
  PATH="$PWD/node_modules/.bin:$PATH"
  podwright init && podwright generate score.yaml
  grep -q 'kind: Deployment' manifests.yaml
  podwright check
  podwright rehearse --scenario deploy --runs 1

  cat >use.ts <<'TS'
import { admit, renderTemplate } from 'podwright';
const name: string = renderTemplate('{{ upper .name }}', { name: 'web' });
if (admit({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }).allowed) throw new Error(`${name} was allowed`);
TS
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext use.ts
  node use.js
  echo "installed from $1: works"
)

cd "$checkout"
npm pack --loglevel=error --pack-destination "$scratch" >/dev/null
npx publint run --strict "$scratch"/podwright-*.tgz
use tarball "$scratch"/podwright-*.tgz
use git "git+file://$checkout#$(git rev-parse HEAD)"
