import { formatLocation } from '../../findings/finding.js';
import { isEqual } from '../../kube/json.js';
import { nameOf } from '../../kube/object.js';
import type { Rule } from '../rule.js';

export const duplicateObject: Rule = {
  name: 'duplicate-object',
  severity: 'warning',
  summary: 'Two objects have the same kind, namespace and name.',
  details: `kubectl applies both, and the last replaces the first; Helm and Kustomize stop. An object with no \
namespace counts as being in the one that \`--namespace\` names.`,
  example: `
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {mode: safe}
  ---
  apiVersion: v1
  kind: ConfigMap
< metadata: {name: settings, namespace: default}
> metadata: {name: limits, namespace: default}
  data: {rate: "10"}`,
  *check(objects) {
    for (const object of objects.all) {
      const successor = objects.successorOf(object);
      if (!successor) continue;
      const place = formatLocation(objects.manifestOf(successor).locate?.(['metadata', 'name']) ?? {});
      const outcome = isEqual(object, successor) ? 'with the same content' : 'which replaces this one';
      yield {
        object,
        path: ['metadata', 'name'],
        message: `${nameOf(object)} is defined again${place && ` at ${place}`}, ${outcome}`,
        help: 'Remove or rename one. If they are meant for different clusters, check them in separate runs.',
      };
    }
  },
};
