import { afterAll, expect, test } from 'vitest';
import { embeddedEngine } from '../../../src/cluster/embedded/engine.js';
import { startKubernetesEngine } from '../../../src/cluster/kubernetes/engine.js';
import { play, Stage } from '../../../src/rehearse/play.js';
import { chooseScenarios } from '../../../src/rehearse/scenarios.js';
import { writeScript } from '../../../src/rehearse/script.js';
import { ENGINE_ENV } from '../../support/control-plane.js';
import { generateCases } from '../../support/generated-cases.js';

// For a long run, see docs/kubernetes-engine.md.
const COUNT = Number(process.env.DIFFERENTIAL_CASES ?? 15);
const SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);
/** As many as `rehearse` plays by default. */
const EMBEDDED_RUNS = 20;

const tally = { cases: 0, agreeing: 0, stuck: 0, 'left to chance': 0, 'also agreeing on ready pods': 0 };
const kubernetes = await startKubernetesEngine({ env: ENGINE_ENV });
afterAll(async () => {
  await kubernetes.close();
  console.log(JSON.stringify(tally));
});

const located = (objects) => objects?.map((object) => ({ object }));
const readyPods = ({ workloads }) => workloads.map(({ name, ready, desired }) => `${name} ${ready}/${desired}`).join();
const cases = generateCases(COUNT, SEED).map((each, index) => [index, each.options.scenarios[0], each]);

// Both engines break ties at random. Where that decides the outcome, the real one must be among the embedded ones.
test.each(cases)('case %i, a %s, ends on the real control plane as on the embedded one', async (index, _, given) => {
  const options = { ...given.options, cluster: located(given.options.cluster), from: located(given.options.from) };
  const script = writeScript(located(given.objects), options);
  const [act] = chooseScenarios(script, options)[0].acts(script, options);
  const embedded = [];
  for (let seed = 1; seed <= EMBEDDED_RUNS; seed++)
    embedded.push(await play(new Stage(embeddedEngine(), script, seed), act, false));
  const real = await play(new Stage(kubernetes, script, 1), act, false);

  const outcomes = new Set(embedded.map(({ outcome }) => outcome));
  const counts = new Set(embedded.map(readyPods));
  tally.cases++;
  if (outcomes.has(real.outcome)) tally.agreeing++;
  if (real.outcome === 'stuck') tally.stuck++;
  if (outcomes.size > 1) tally['left to chance']++;
  if (counts.has(readyPods(real))) tally['also agreeing on ready pods']++;
  else console.log(`case ${index}: real ${readyPods(real)}; embedded ${[...counts].join(' or ')}`);
  expect([...outcomes], JSON.stringify(given)).toContain(real.outcome);
});
