import { rmSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { definition, documents, node, workload } from '../../support/cluster-objects.js';
import { useControlPlane, watchLowestReady } from '../../support/control-plane.js';
import { scratchFolder, writeFiles } from '../../support/podwright.js';

const real = useControlPlane();

const core = (kind, name, fields, namespace) => ({ apiVersion: 'v1', kind, metadata: { name, namespace }, ...fields });
const claim = (name, namespace) =>
  core(
    'PersistentVolumeClaim',
    name,
    { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
    namespace,
  );
const scaler = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Scaler', metadata: { name: 'one' }, spec });
function scalableDefinition() {
  const scalable = definition('Scaler', 'example.com');
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
  scalable.spec.versions[0].subresources = { scale };
  return scalable;
}
const names = async (kind, namespace = 'default') =>
  (await real.kubectl(['get', kind, '-n', namespace, '-o', 'name'])).split('\n').filter(Boolean);

function apply(project, objects, flags = [], options = {}) {
  const cwd = scratchFolder({ 'manifests.yaml': documents(objects) });
  return real.podwright(['apply', 'manifests.yaml', '--project', project, '--yes', ...flags], { cwd, ...options });
}

async function applied(...args) {
  const result = await apply(...args);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

describe('apply', () => {
  test('creates a namespace and a definition before what needs them, and then changes nothing', async () => {
    const objects = [
      { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'knob' } },
      workload('web', { namespace: 'ordered' }),
      definition('Widget', 'example.com'),
      core('Namespace', 'ordered'),
    ];
    const first = await applied('ordered', objects, ['-n', 'ordered']);
    expect(first.stderr).toContain(`Cluster: local (${real.stage.plane.url})`);
    expect(first.stdout.trim().split('\n')).toEqual([
      'CustomResourceDefinition/widgets.example.com created',
      'Namespace/ordered created',
      'Deployment/web in ordered created',
      'Widget/knob in ordered created',
      '4 created, 0 changed, 0 unchanged.',
    ]);
    expect((await applied('ordered', objects, ['-n', 'ordered'])).stdout).toBe('0 created, 0 changed, 4 unchanged.\n');
  });

  test.each([
    ['check refuses', workload('bad', { replicas: -1 }), /replicas/],
    ['only the server refuses', core('ConfigMap', 'bad', {}, 'nowhere'), /namespaces "nowhere" not found/],
    ['is of an unknown kind', { apiVersion: 'a.io/v1', kind: 'Gadget', metadata: { name: 'g' } }, /does not serve/],
  ])('changes nothing when one object is one that %s', async (_, object, message) => {
    const { status, stderr } = await apply('refused', [core('ConfigMap', 'innocent'), object]);
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/manifests\.yaml:\d+/);
    expect(status).toBe(1);
    expect(await real.get('ConfigMap', 'innocent')).toBeUndefined();
  });

  test('asks first, and with no terminal changes nothing unless given --yes', async () => {
    const input = documents([core('ConfigMap', 'unasked')]);
    const { status, stderr } = await real.podwright(['apply', '-'], { input, cwd: scratchFolder() });
    expect(stderr).toMatch(/create ConfigMap\/unasked in default[\s\S]*--yes/);
    expect(status).toBe(2);
    expect(await real.get('ConfigMap', 'unasked')).toBeUndefined();
  });

  test('--dry-run shows the diff without secrets, and changes nothing', async () => {
    const secret = (password) => core('Secret', 'diffed', { stringData: { password } });
    await applied('diff', [workload('web'), secret('first-password')]);
    const changed = [workload('web', { container: { image: 'main:2' } }), secret('second-password')];
    const { stdout } = await applied('diff', changed, ['--dry-run']);
    expect(stdout).toMatch(/^-.*image: main:1\n\+.*image: main:2$/m);
    expect(stdout).toContain('Secret/diffed in default: changed');
    for (const password of ['first-password', 'second-password']) {
      expect(stdout).not.toContain(password);
      expect(stdout).not.toContain(btoa(password));
    }
    expect((await real.get('Deployment', 'web')).metadata.generation).toBe(1);
  });

  test('removes a key that has left stringData', async () => {
    await applied('keys', [core('Secret', 'keys', { stringData: { old: 'a', kept: 'b' } })]);
    await applied('keys', [core('Secret', 'keys', { stringData: { kept: 'b' } })]);
    expect((await real.get('Secret', 'keys')).data).toEqual({ kept: btoa('b') });
  });

  test('names who manages a field, and takes it only with --force-conflicts', async () => {
    await applied('conflict', [workload('web', { replicas: 2 })]);
    await real.kubectl(['scale', 'deployment/web', '--replicas=4']);
    const refused = await apply('conflict', [workload('web', { replicas: 2 })]);
    expect(refused.stderr).toMatch(/spec\.replicas is managed by "kubectl"[\s\S]*--force-conflicts/);
    expect(refused.status).toBe(1);
    await applied('conflict', [workload('web', { replicas: 2 })], ['--force-conflicts']);
    expect((await real.get('Deployment', 'web')).spec.replicas).toBe(2);
  });

  test.each([[[]], [['--server-side']]])(
    'takes the place of kubectl apply %j, and shows what that drops',
    async (how) => {
      const env = [
        { name: 'OLD', value: 'a' },
        { name: 'KEPT', value: 'b' },
      ];
      await real.kubectl(['apply', ...how, '-f', '-'], documents([workload('web', { container: { env } })]));
      const next = [workload('web', { container: { image: 'main:2', env: env.slice(1) } })];
      const { stdout } = await applied('takeover', next, ['--dry-run']);
      const removed = stdout.split('\n').filter((line) => line.startsWith('-'));
      expect(
        removed
          .join('\n')
          .match(/\w+: \S+/g)
          ?.sort(),
      ).toEqual(['image: main:1', 'name: OLD', 'value: a']);
      await applied('takeover', next);
      const [container] = (await real.get('Deployment', 'web')).spec.template.spec.containers;
      expect(container).toMatchObject({ image: 'main:2', env: env.slice(1) });
      expect((await applied('takeover', next)).stdout).toContain('1 unchanged');
    },
  );

  test.each([
    ['podwright', (objects) => applied('handover', objects)],
    ['kubectl', (objects) => real.kubectl(['apply', '-f', '-'], documents(objects))],
  ])('keeps the size that %s applied when replicas is dropped, and takes it back later', async (_, applyFirst) => {
    await real.cluster.load([node('n1')]);
    await applyFirst([workload('web', { replicas: 5 })]);
    await real.cluster.settle();
    const lowest = await watchLowestReady(real.cluster);
    expect((await applied('handover', [workload('web')], ['--dry-run'])).stdout).not.toMatch(/^[-+].*replicas/m);
    await applied('handover', [workload('web')]);
    expect((await applied('handover', [workload('web')])).stdout).toContain('1 unchanged');
    await real.cluster.settle();
    expect(lowest).toEqual({ web: 5 });
    await applied('handover', [workload('web', { replicas: 3 })]);
    expect((await real.get('Deployment', 'web')).spec.replicas).toBe(3);
  });

  test.each([
    ['a StatefulSet', (spec) => [workload('db', { kind: 'StatefulSet', ...spec })], 'statefulset/db'],
    ['a custom kind that can scale', (spec) => [scalableDefinition(), scaler(spec)], 'scaler/one'],
  ])('keeps the size of %s through several applies without replicas', async (_, objectsWith, name) => {
    await applied('sized', objectsWith({ replicas: 5 }));
    for (const minReadySeconds of [undefined, 1, 2]) await applied('sized', objectsWith({ minReadySeconds }));
    expect(await real.kubectl(['get', name, '-o', 'jsonpath={.spec.replicas} {.spec.minReadySeconds}'])).toBe('5 2');
  });

  test('does not take a missing namespace for one to come because another object has its name', async () => {
    const { status, stderr } = await apply('namesake', [core('ConfigMap', 'shop', {}, 'shop')], ['--dry-run']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('namespaces "shop" not found')]);
  });

  test('takes a class of the same input for one to come', async () => {
    const { spec } = workload('lone', { pod: { priorityClassName: 'lofty' } }).spec.template;
    const lofty = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'lofty' }, value: 1 };
    await applied('coming', [core('Pod', 'lone', { spec }), lofty], ['--dry-run']);
  });

  test('binds a role of the same input, for a user whom the server checks for escalation', async () => {
    const rules = [
      { apiGroups: ['*'], resources: ['roles', 'rolebindings', 'configmaps'], verbs: ['get', 'create', 'patch'] },
    ];
    const rbac = (kind, name, fields) => ({ ...core(kind, name, fields), apiVersion: 'rbac.authorization.k8s.io/v1' });
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'editor' };
    const objects = [rbac('RoleBinding', 'editors', { roleRef }), rbac('Role', 'editor', { rules })];
    await applied('bound', objects, [], { kubeconfig: await real.userWith('binder', rules) });
  });

  test('applies only the last of an object that is given twice', async () => {
    const twice = ['first', 'last'].map((order) => core('ConfigMap', 'twice', { data: { order } }));
    expect((await applied('twice', twice)).stdout).toContain('1 created');
    expect((await real.get('ConfigMap', 'twice')).data).toEqual({ order: 'last' });
  });

  test.each([
    ['Job', (spec) => ({ apiVersion: 'batch/v1', spec: { suspend: true, template: { spec } } }), /is immutable/],
    ['Pod', (spec) => ({ spec }), /may not change fields/],
  ])('quotes no environment value when a %s cannot be changed', async (kind, fieldsOf, reason) => {
    const holding = (value) => {
      const containers = [{ name: 'main', image: 'main:1', env: [{ name: 'DB_PASSWORD', value }] }];
      return [core(kind, 'fixed', fieldsOf({ restartPolicy: 'Never', containers }))];
    };
    await applied('quoted', holding('hunter2-old'));
    const { stderr } = await apply('quoted', holding('hunter2-new'));
    expect(stderr).toMatch(reason);
    expect(stderr).not.toContain('hunter2');
  });

  test('names the verb and resource that RBAC must allow', async () => {
    const kubeconfig = await real.userWith('patcher', [
      { apiGroups: ['apps'], resources: ['deployments'], verbs: ['get', 'patch'] },
    ]);
    const { status, stderr } = await apply('rbac', [workload('web')], [], { kubeconfig });
    expect(stderr).toContain('the verb "create" on the resource "deployments.apps" in the namespace "default"');
    expect(status).toBe(2);
  });
});

describe('apply --prune', () => {
  test('removes only what this project applied, and lists it first', async () => {
    const inPruned = ['-n', 'pruned'];
    const namespace = core('Namespace', 'pruned');
    await applied('mine', [namespace, core('ConfigMap', 'kept'), core('Secret', 'dropped')], inPruned);
    await applied('theirs', [core('Secret', 'theirs')], inPruned);
    await real.kubectl(['create', 'secret', 'generic', 'copied', ...inPruned]);
    await real.kubectl(['label', 'secret', 'copied', 'podwright/project=mine', ...inPruned]);

    const remaining = [namespace, core('ConfigMap', 'kept')];
    await applied('mine', remaining, inPruned);
    const trial = await applied('mine', remaining, [...inPruned, '--prune', '--dry-run']);
    expect(trial.stdout).toContain('Secret/dropped in pruned: removed');
    expect(await names('secrets', 'pruned')).toHaveLength(3);

    const { stderr } = await applied('mine', remaining, [...inPruned, '--prune']);
    expect(stderr).toContain('prune  Secret/dropped in pruned');
    expect(await names('secrets', 'pruned')).toEqual(['secret/copied', 'secret/theirs']);
    const taking = await applied('mine', [core('Secret', 'theirs')], [...inPruned, '--dry-run']);
    expect(taking.stderr).toContain('Secret/theirs in pruned was applied by the project theirs');
  });

  test('leaves alone what the same project installed from another namespace', async () => {
    const role = (name) => ({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name } });
    const install = (name, more, ...flags) =>
      applied('twins', [core('Namespace', name), ...more], ['-n', name, ...flags]);
    await install('staging', [role('staging')]);
    await install('prod', [role('prod')]);
    const { stdout } = await install('prod', [], '--prune-namespaces');
    expect(stdout.match(/^\S+(?= pruned)/gm)).toEqual(['ClusterRole/prod']);
  });

  /** Applies with no `--project`, in one folder. Gives what was pruned, and the warnings. */
  async function pruneIn(cwd, ...args) {
    const { status, stdout, stderr } = await real.podwright(['apply', ...args, '--prune', '--yes'], { cwd });
    expect(status, stderr).toBe(0);
    return { pruned: stdout.match(/^\S+(?= in \S+ pruned)/gm) ?? [], stderr };
  }
  const maps = (namespace, ...all) => documents(all.map((name) => core('ConfigMap', name, {}, namespace)));

  test("a file prunes its own objects and not its neighbour's, and a folder those of a deleted file", async () => {
    const cwd = scratchFolder({ 'staging.yaml': maps('default', 's1'), 'prod.yaml': maps('default', 'p1', 'p2') });
    await pruneIn(cwd, 'staging.yaml');
    await pruneIn(cwd, 'prod.yaml');
    writeFiles(cwd, { 'prod.yaml': maps('default', 'p1') });
    rmSync(`${cwd}/staging.yaml`);
    const { pruned, stderr } = await pruneIn(cwd, './prod.yaml');
    expect(pruned).toEqual(['ConfigMap/p2']);
    expect(stderr).toMatch(/not pruning 1 object from staging.yaml.*ConfigMap\/s1/);
    expect((await pruneIn(cwd, '.')).pruned).toEqual(['ConfigMap/s1']);
  });

  test('a file prunes what its earlier version left, but a shared Namespace does not make one', async () => {
    const shared = documents([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'both' } }]);
    const cwd = scratchFolder({
      'v1.yaml': maps('both', 'kept', 'dropped'),
      'v2.yaml': `${shared}\n---\n${maps('both', 'kept')}`,
      'jobs.yaml': `${shared}\n---\n${maps('both', 'job')}`,
    });
    await pruneIn(cwd, 'jobs.yaml');
    await pruneIn(cwd, 'v1.yaml');
    expect((await pruneIn(cwd, 'v2.yaml')).pruned).toEqual(['ConfigMap/dropped']);
  });

  test('one file that is written anew for each namespace prunes the other only when told to', async () => {
    for (const name of ['blue', 'green']) await real.kubectl(['create', 'namespace', name]);
    const cwd = scratchFolder({ 'manifests.yaml': maps('blue', 'web', 'debug') });
    await pruneIn(cwd);
    writeFiles(cwd, { 'manifests.yaml': maps('green', 'web') });
    const { pruned, stderr } = await pruneIn(cwd);
    expect(pruned).toEqual([]);
    const [, project] = /prune once with --project (\S+)\./.exec(stderr);
    expect((await pruneIn(cwd, '--project', project)).pruned).toEqual(['ConfigMap/debug', 'ConfigMap/web']);
  });

  test('keeps what a workload needs, until the pods that need it are replaced', async () => {
    await real.cluster.load([node('n1')]);
    const using = (name) => workload('web', { container: { envFrom: [{ configMapRef: { name } }] } });
    const next = [using('v2'), core('ConfigMap', 'v2')];
    await applied('needs', [using('v1'), core('ConfigMap', 'v1')]);
    expect((await applied('needs', [using('v1')], ['--prune'])).stderr).toMatch(/keep {3}ConfigMap\/v1 .*that stay/);
    const unwaited = await applied('needs', next, ['--prune', '--dry-run']);
    expect(unwaited.stderr).toMatch(/keep {3}ConfigMap\/v1 .*--wait/);
    expect((await applied('needs', next, ['--prune', '--wait'])).stdout).toContain('ConfigMap/v1 in default pruned');
  });

  test('spares an object that another project takes while it waits', async () => {
    await applied('giver', [core('ConfigMap', 'moving')]);
    const waiting = applied('giver', [workload('web')], ['--prune', '--wait']);
    await vi.waitUntil(() => real.get('Deployment', 'web'), { timeout: 120_000 });
    await applied('taker', [core('ConfigMap', 'moving')]);
    await real.cluster.apply([node('n1')]);
    expect((await waiting).stderr).toContain('prune  ConfigMap/moving');
    expect(await real.get('ConfigMap', 'moving')).toBeDefined();
  });

  test('keeps claims and namespaces until told otherwise', async () => {
    const kept = core('ConfigMap', 'anchor');
    const isDeleted = async (...address) => Boolean((await real.get(...address)).metadata.deletionTimestamp);
    await applied('data', [kept, core('Namespace', 'store'), claim('disk', 'store')]);

    const { stderr } = await applied('data', [kept], ['--prune-namespaces']);
    expect(stderr).toMatch(/keep {3}PersistentVolumeClaim\/disk in store: .*--prune-claims/);
    expect([await isDeleted('PersistentVolumeClaim', 'disk', 'store'), await isDeleted('Namespace', 'store')]).toEqual([
      false,
      false,
    ]);
    await applied('data', [kept], ['--prune-claims']);
    expect(await isDeleted('PersistentVolumeClaim', 'disk', 'store')).toBe(true);
    expect(await isDeleted('Namespace', 'store')).toBe(false);
    await applied('data', [kept], ['--prune-namespaces']);
    expect(await isDeleted('Namespace', 'store')).toBe(true);
  });
});

describe('apply --wait', () => {
  test('follows each kind of workload to its end', async () => {
    await real.cluster.load([node('n1'), node('n2')]);
    const { template } = workload('once', { pod: { restartPolicy: 'Never' } }).spec;
    const objects = [
      workload('web', { replicas: 3 }),
      workload('db', { kind: 'StatefulSet', replicas: 2 }),
      workload('agent', { kind: 'DaemonSet' }),
      { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'once' }, spec: { template } },
    ];
    const { stdout } = await applied('waited', objects, ['--wait']);
    expect(stdout.match(/is ready|completed/g)).toHaveLength(4);
    expect((await real.get('Deployment', 'web')).status.availableReplicas).toBe(3);
    expect((await real.get('Job', 'once')).status.succeeded).toBe(1);
  });

  test('says why a rollout is stuck, and then prunes nothing', async () => {
    await real.cluster.load([node('n1')]);
    const huge = workload('huge', { container: { resources: { requests: { cpu: '64' } } } });
    const refused = workload('db', { kind: 'StatefulSet', pod: { priorityClassName: 'absent' } });
    await applied('stuck', [huge, refused, core('ConfigMap', 'old')]);
    await real.cluster.settle();
    const { status, stderr } = await apply('stuck', [huge, refused], ['--wait', '--timeout=1s', '--prune']);
    expect(stderr).toMatch(/Deployment\/huge in default: 0 of 1 pods are available; .*Insufficient cpu/);
    expect(stderr).toMatch(/StatefulSet\/db in default: .*its pods are refused: .*no PriorityClass with name absent/);
    expect(status).toBe(1);
    expect(await real.get('ConfigMap', 'old')).toBeDefined();
  });
});
