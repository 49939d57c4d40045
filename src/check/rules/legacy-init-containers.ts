import { listInWords } from '../../findings/wording.js';
import { legacyCopiesIn } from '../legacy-annotations.js';
import type { Rule } from '../rule.js';

export const legacyInitContainers: Rule = {
  name: 'legacy-init-containers',
  severity: 'warning',
  summary: 'Init containers stand in an annotation that Kubernetes has ignored since 1.8.',
  details: `The server accepts the annotation, and the pod starts without them. The alpha and beta keys are recognised, \
spelt \`pod.\` or \`pods.\`. [\`podwright upgrade\`](upgrade.md) turns them into \`initContainers\`.`,
  example: `
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
<   annotations:
<     pod.beta.kubernetes.io/init-containers: '[{"name": "migrate", "image": "web:1"}]'
  spec:
>   initContainers: [{name: migrate, image: web:1}]
    containers: [{name: app, image: web:1}]`,
  *check(objects) {
    for (const object of objects.all) {
      for (const { path, containers, problem } of legacyCopiesIn(object)) {
        const names = (containers ?? []).map(({ name }) =>
          typeof name === 'string' ? `"${name}"` : 'one with no name',
        );
        const loss = names.length ? `, so it does not start ${listInWords(names, 'or')}` : '';
        yield {
          object,
          path,
          isAtKey: true,
          message: `Kubernetes ignores this annotation${problem ? `, and ${problem}` : loss}`,
          help: `${problem ? 'Mend it, then run' : 'Run'} "podwright upgrade" to turn it into initContainers.`,
        };
      }
    }
  },
};
