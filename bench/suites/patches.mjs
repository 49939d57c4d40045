// What the built-in resource types cost on a fleet, and the same changes made by Kustomize.
import { deepStrictEqual } from 'node:assert';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump, loadAll } from 'js-yaml';
import { binary, execute, PODWRIGHT, SHARED, scratchFolder, sideBySide } from '../measure.mjs';

const WORKLOADS = Number(process.env.BENCH_WORKLOADS ?? 1000);

// A fleet's Score files end with their resources.
const ALL_TYPES = `\
  account: {type: service-account, params: {annotations: {example.com/role: reader}}}
  autoscaler: {type: horizontal-pod-autoscaler, params: {minReplicas: 3, maxReplicas: 9}}
  budget: {type: pod-disruption-budget}
  hardening: {type: security-context}
  spread: {type: topology-spread}
  workload: {type: workload, params: {patches: [{op: add, path: /spec/minReadySeconds, value: 5}]}}
`;

export async function* measurements() {
  const [plain, patched, overlay] = ['plain', 'patched', 'overlay'].map((name) => join(scratchFolder(), name));
  execute({ command: [process.execPath, join(SHARED, 'tools/make-fleet.mjs'), String(WORKLOADS), plain] });
  const files = readdirSync(plain);
  const generateIn = (cwd) => ({ command: [...PODWRIGHT, 'generate', ...files], cwd });
  execute({ command: [...PODWRIGHT, 'init', '--no-sample'], cwd: plain });
  execute(generateIn(plain));
  // The copy takes the state along, so that names and passwords agree.
  cpSync(plain, patched, { recursive: true });
  for (const file of files) appendFileSync(join(patched, file), ALL_TYPES);

  const [plainTime, patchedTime] = sideBySide([generateIn(plain), generateIn(patched)], 5);
  const [before, after] = [objectsIn(plain), objectsIn(patched)];
  yield {
    what: `all six types on ${WORKLOADS} workloads, per object`,
    value: patchedTime / after.size / (plainTime / before.size),
    unit: 'times the cost without them',
    atMost: 2,
    detail: `${after.size} objects in ${Math.round(patchedTime)} ms, ${before.size} in ${Math.round(plainTime)} ms`,
  };

  writeOverlay(overlay, before, after);
  const build = { command: [binary('kustomize'), 'build', '--output', 'manifests.yaml'], cwd: overlay };
  const [ourTime, kustomizeTime] = sideBySide([generateIn(patched), build], 1);
  deepStrictEqual(objectsIn(overlay), after, 'Kustomize made other objects than podwright');
  yield {
    what: 'kustomize build with the same patches',
    value: kustomizeTime / ourTime,
    unit: 'times slower',
    atLeast: 5,
    detail: `${Math.round(kustomizeTime)} ms, one round`,
  };
}

function objectsIn(folder) {
  const objects = loadAll(readFileSync(join(folder, 'manifests.yaml'), 'utf8')).filter(Boolean);
  return new Map(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}

/** Kustomize gets the easier job: the new objects ready-made, and each workload's patches joined into one. */
function writeOverlay(folder, before, after) {
  const resources = [...after].map(([id, object]) => dump(before.get(id) ?? object, { noRefs: true }));
  const patches = [...after.values()].filter(({ kind }) => kind === 'Deployment').map(patchFor);
  mkdirSync(folder);
  writeFileSync(join(folder, 'base.yaml'), resources.join('---\n'));
  writeFileSync(join(folder, 'kustomization.yaml'), dump({ resources: ['base.yaml'], patches }));
}

function patchFor({ apiVersion, kind, metadata: { name }, spec: { minReadySeconds, template } }) {
  const { serviceAccountName, securityContext, topologySpreadConstraints } = template.spec;
  const containers = template.spec.containers.map(({ name, securityContext }) => ({ name, securityContext }));
  const pod = { serviceAccountName, securityContext, topologySpreadConstraints, containers };
  const spec = { minReadySeconds, template: { spec: pod } };
  return { patch: JSON.stringify({ apiVersion, kind, metadata: { name }, spec }) };
}
