import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, PODWRIGHT, peakMegabytes, SHARED, scratchFolder, sideBySide } from '../measure.mjs';

const BOUTIQUE = join(SHARED, 'inputs/manifests/online-boutique.yaml');

export async function* measurements() {
  if (existsSync(BOUTIQUE)) {
    const [bare, boutique] = sideBySide([BARE_NODE, { command: [...PODWRIGHT, 'rehearse', BOUTIQUE] }]);
    yield ratio('Online Boutique, all default scenarios, 20 runs', boutique, bare, 'node -e 0', 20);
  }
  const folder = scratchFolder();
  const jobs = [rollout(folder, 1000), rollout(folder, 10_000)];
  const [bare, thousand, tenThousand] = sideBySide([BARE_NODE, ...jobs]);
  yield ratio('one rollout of 1,000 pods on 100 nodes', thousand, bare, 'node -e 0', 20);
  yield ratio('one rollout of 10,000 pods on 100 nodes', tenThousand, thousand, 'that of 1,000', 12);
  const [small, large] = jobs.map(peakMegabytes);
  const detail = `${large.toFixed(0)} MB against ${small.toFixed(0)} MB`;
  yield { what: 'its peak memory', value: large / small, unit: '× that of 1,000', atMost: 12, detail };
}

function ratio(what, milliseconds, baseline, baselineName, atMost) {
  return {
    what,
    value: milliseconds / baseline,
    unit: `× ${baselineName}`,
    atMost,
    detail: `${Math.round(milliseconds)} ms`,
  };
}

/** Exits 0 only if every pod was deployed and then replaced. */
function rollout(folder, replicas) {
  const labels = { app: 'web' };
  const container = {
    name: 'web',
    image: 'web:1',
    resources: { requests: { cpu: '25m', memory: '64Mi' } },
    readinessProbe: { tcpSocket: { port: 8080 }, initialDelaySeconds: 5 },
  };
  const spread = {
    topologyKey: 'topology.kubernetes.io/zone',
    maxSkew: 1,
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: { matchLabels: labels },
    matchLabelKeys: ['pod-template-hash'],
  };
  const template = { metadata: { labels }, spec: { containers: [container], topologySpreadConstraints: [spread] } };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  const file = join(folder, `${replicas}.json`);
  writeFileSync(file, JSON.stringify({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec }));
  return { command: [...PODWRIGHT, 'rehearse', file, '--scenario', 'rollout', '--nodes', '100', '--runs', '1'] };
}
