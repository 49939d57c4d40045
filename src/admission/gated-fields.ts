import { isObject, type JsonObject } from '../kube/json.js';
import type { Field } from './field.js';
import type { Gate } from './server.js';

/** Fields that OpenAPI lists, but that the server removes before validation while their gate is off. */
export type GatedFields = readonly (readonly [Gate, readonly string[]])[];

/** Each path is dotted, and goes through every item of each list on its way. `a|b` goes through both. */
export function gatedFields(paths: Partial<Record<Gate, string | readonly string[]>>): GatedFields {
  return Object.entries(paths).flatMap(([gate, each]) =>
    [each].flat().map((path) => [gate as Gate, path.split('.')] as const),
  );
}

export function dropGatedFields(owner: Field<object>, gated: GatedFields): void {
  for (const [gate, steps] of gated) if (!owner.server.isOn(gate)) dropAlong(owner as Field<JsonObject>, steps, gate);
}

export function reportDropped(field: Field<unknown>, gate: Gate): void {
  const message = `${field.name} is silently dropped, since the ${gate} gate is off in Kubernetes 1.${field.server.minor}`;
  const help = `Remove it; or, if the cluster turns ${gate} on, say so in the feature gates.`;
  field.report('dropped-field', message, help, 'warning');
}

function dropAlong(owner: Field<JsonObject>, steps: readonly string[], gate: Gate, depth = 0): void {
  const step = steps[depth] ?? '';
  for (const name of step.includes('|') ? step.split('|') : [step]) {
    const value = owner.value[name];
    if (value === undefined) continue;
    if (depth === steps.length - 1) {
      if (!Array.isArray(value) || value.length) reportDropped(owner.at(name), gate);
      delete owner.value[name];
      continue;
    }
    for (const child of Array.isArray(value) ? owner.each(name) : [owner.at(name)]) {
      if (isObject(child.value)) dropAlong(child.withValue(child.value), steps, gate, depth + 1);
    }
  }
}
