#!/usr/bin/env bash
# Installs real Kubernetes programs from conda-forge into .kubernetes/MINOR/bin.
# With no argument: 1.34, with etcd, kubectl, kustomize and helm. Arguments add older API servers, e.g. 1.33.4.
set -euo pipefail
cd "$(dirname "$0")/.."

install() {
  local version=$1 prefix=.kubernetes/${1%.*}
  shift
  [ -x "$prefix/bin/kube-apiserver" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is needed to install Kubernetes: https://mamba.readthedocs.io" >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$PWD/$prefix" --channel conda-forge "kubernetes-server=$version" "$@"
}

install 1.34.3 kubernetes-client=1.34.3 etcd kustomize kubernetes-helm
for version in "$@"; do install "$version"; done
