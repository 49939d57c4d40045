import { expect, test } from 'vitest';
import { useControlPlane } from '../../support/control-plane.js';
import { pod } from '../../support/embedded.js';
import { LIMIT_RANGE_CASES, limitRange } from '../../support/limit-range-cases.js';

const real = useControlPlane();

test('the API server refuses the pods that the embedded cluster refuses under a LimitRange', async () => {
  const inNamespace = (object, namespace) => ({ ...object, metadata: { ...object.metadata, namespace } });
  const list = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
  const ranges = LIMIT_RANGE_CASES.flatMap(([, item], i) => [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: `case-${i}` } },
    inNamespace(limitRange(item), `case-${i}`),
  ]);
  await real.kubectl(['create', '-f', '-'], list(ranges));

  for (const [i, [name, , resources, refusal]] of LIMIT_RANGE_CASES.entries()) {
    const text = JSON.stringify(pod('x', { namespace: `case-${i}`, container: { resources } }));
    const answer = await real
      .kubectl(['create', '--dry-run=server', '--validate=false', '-f', '-'], text)
      .catch(String);
    expect(answer, name).toMatch(refusal ? /forbidden|invalid/ : /created/);
  }
});
