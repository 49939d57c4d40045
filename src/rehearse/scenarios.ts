import { OperationError } from '../findings/errors.js';
import type { RehearseOptions } from './options.js';
import type { Scenario } from './scenario.js';
import { deploy } from './scenarios/deploy.js';
import { drain } from './scenarios/drain.js';
import { rollout } from './scenarios/rollout.js';
import { scale } from './scenarios/scale.js';
import { zoneOutage } from './scenarios/zone-outage.js';
import type { Script } from './script.js';
import { requireKnown } from './unknown-name.js';

/** In the order in which they are played. */
const SCENARIOS = [deploy, rollout, drain, zoneOutage, scale] as const;

export type ScenarioName = (typeof SCENARIOS)[number]['name'];

export const SCENARIO_NAMES = SCENARIOS.map(({ name }) => name);

export function chooseScenarios(script: Script, options: RehearseOptions): Scenario<ScenarioName>[] {
  const { scenarios: named } = options;
  if (!named?.length) return SCENARIOS.filter((scenario) => scenario.isDefault(script, options));
  for (const name of named) requireKnown('scenario', name, SCENARIO_NAMES);
  for (const { name, option } of SCENARIOS) {
    if (!option || options[option.key] === undefined || named.includes(name)) continue;
    throw new OperationError(`${option.flag} is for the ${name} scenario, which was not chosen`, {
      help: `Add --scenario ${name}, or leave ${option.flag} out.`,
    });
  }
  return SCENARIOS.filter(({ name }) => named.includes(name));
}
