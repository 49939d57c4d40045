import type { Cluster, Engine, ObjectName, Obstacle } from '../cluster/cluster.js';
import { controllerOf } from '../kube/pod-status.js';
import type { Run } from './record.js';
import { Recorder } from './recorder.js';
import type { Act } from './scenario.js';
import type { Script } from './script.js';
import { keyOf, objectNameOf } from './workloads.js';

/** One run. On the embedded engine, the same act and seed give the same run. */
export async function play(
  engine: Engine,
  script: Script,
  act: Act,
  seed: number,
  keepsTimeline: boolean,
): Promise<Run> {
  const cluster = await engine.newCluster(seed);
  await cluster.load(script.scene);
  await cluster.settle();
  if (act.running.length) {
    await cluster.apply(act.running);
    await cluster.settle();
  }

  const recorder = await Recorder.start(cluster, script, keepsTimeline);
  for (const node of act.failedNodes ?? []) recorder.timeline?.mark(node, 'failed');
  const aftermath = await act.perform(cluster);
  const obstacles = await withWorkloads(await cluster.settle(), cluster);
  const workloads = await recorder.finish();
  const strandedPods = (await aftermath?.()) ?? [];

  const isStuck =
    workloads.some(({ ready, desired, unfinishedRollout }) => ready < desired || unfinishedRollout) ||
    strandedPods.length > 0 ||
    obstacles.some(({ workload }) => !workload || script.workloads.has(keyOf(workload)));
  const { seconds, timeline } = recorder;
  // A real cluster may go on reporting changes while it is torn down.
  const events = timeline && { timeline: [...timeline.events] };
  return { seed, outcome: isStuck ? 'stuck' : 'completed', seconds, workloads, strandedPods, obstacles, ...events };
}

/** An obstacle names the pods' own controller, but people know a ReplicaSet by its Deployment. */
async function withWorkloads(obstacles: readonly Obstacle[], cluster: Cluster): Promise<Run['obstacles']> {
  const parents = new Map<string, ObjectName>();
  for (const set of obstacles.length ? await cluster.list('ReplicaSet') : []) {
    const { kind, name } = controllerOf(set) ?? {};
    const own = objectNameOf(set);
    if (kind && name) parents.set(keyOf(own), { kind, namespace: own.namespace, name });
  }
  return obstacles.map(({ owner, cause }) => ({ workload: owner && (parents.get(keyOf(owner)) ?? owner), cause }));
}
