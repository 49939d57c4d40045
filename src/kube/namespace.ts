import type { KubeObject } from './object.js';
import { builtInKind } from './schema.js';

/** The object where `kubectl apply` would put it. A built-in kind has a namespace if, and only if, it needs one. */
export function inNamespace<Placed extends KubeObject>(object: Placed, fallback = 'default'): Placed {
  const { namespace, ...metadata } = object.metadata ?? {};
  if (builtInKind(object.apiVersion, object.kind)?.namespaced) {
    return namespace ? object : { ...object, metadata: { ...metadata, namespace: fallback } };
  }
  return object.metadata && (!namespace || !builtInKind(object.apiVersion, object.kind))
    ? object
    : { ...object, metadata };
}
