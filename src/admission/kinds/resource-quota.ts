import type { ResourceQuota, ResourceQuotaSpec } from '../../kube/generated/types.js';
import { NANOS_PER_UNIT } from '../../kube/quantity.js';
import type { Field } from '../field.js';
import { nanosOf, notNegativeQuantity } from '../formats/numbers.js';
import { isCounted, isStandardInQuota, quotaResourceName } from '../formats/resource-names.js';
import { RECREATE } from '../immutable.js';
import type { KindRules } from '../kind-rules.js';
import { SET_OPERATORS, validateValues } from '../labels.js';
import { roundUpToMillis } from '../pod/amounts.js';

const OF_PODS = ['pods', 'cpu', 'memory', 'requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory'];

interface Scope {
  /** The standard resources that a quota with this scope may limit. */
  readonly resources: readonly string[];
  readonly excludes?: string;
  readonly takesValues?: true;
  readonly since?: number;
}

const SCOPES = new Map<string, Scope>([
  ['Terminating', { resources: OF_PODS }],
  ['NotTerminating', { resources: OF_PODS, excludes: 'Terminating' }],
  ['BestEffort', { resources: ['pods'] }],
  ['NotBestEffort', { resources: OF_PODS, excludes: 'BestEffort' }],
  ['PriorityClass', { resources: OF_PODS, takesValues: true }],
  ['CrossNamespacePodAffinity', { resources: OF_PODS }],
  [
    'VolumeAttributesClass',
    { resources: ['persistentvolumeclaims', 'requests.storage'], takesValues: true, since: 33 },
  ],
]);

export const resourceQuota: KindRules<ResourceQuota> = {
  prepare: ({ value }) => roundUpToMillis(value.spec?.hard),

  validate(object) {
    const spec = object.or('spec', {});
    for (const [name, amount] of spec.at('hard').entries()) {
      amount.check(notNegativeQuantity).checkKey(name, quotaResourceName);
      if (isCounted(name) && nanosOf(amount.value) % NANOS_PER_UNIT) amount.invalid('must be a whole number');
    }
    const scopes = spec.each('scopes').map((scope) => scope.spelled(''));
    for (const scope of scopes) scope.oneOf(knownScopes(spec));
    validateFit(scopes, spec.value);
    validateScopeSelector(spec);
  },

  validateUpdate(object, stored) {
    const scopes = object.or('spec', {}).or('scopes', []);
    const [now, before] = [new Set(scopes.value), new Set(stored.spec?.scopes)];
    if (now.size !== before.size || scopes.value.some((scope) => !before.has(scope)))
      scopes.report('immutable-field', 'scopes cannot change once the object exists', RECREATE);
  },
};

const knownScopes = ({ server }: Field<unknown>): string[] =>
  [...SCOPES].filter(([, { since = 0 }]) => since <= server.minor).map(([name]) => name);

function validateScopeSelector(spec: Field<ResourceQuotaSpec>): void {
  const selector = spec.or('scopeSelector', {});
  const requirements = selector.each('matchExpressions').map((each) => each.spelled(''));
  for (const requirement of requirements) {
    const { scopeName = '' } = requirement.value;
    const scope = SCOPES.get(scopeName);
    requirement.at('scopeName').oneOf(knownScopes(spec));
    if (scope && !scope.takesValues) requirement.at('operator').oneOf(['Exists'], `for the scope ${scopeName}`);
    else requirement.at('operator').oneOf(SET_OPERATORS);
    validateValues(requirement);
  }
  validateFit(
    requirements.map((each) => each.or('scopeName', '').spelled('')),
    spec.value,
  );
}

/** The server judges `scopes` and `scopeSelector` apart, so one may contradict the other. */
function validateFit(names: readonly Field<string>[], { hard = {} }: ResourceQuotaSpec): void {
  const limited = Object.keys(hard).filter(isStandardInQuota);
  for (const name of names) {
    const scope = SCOPES.get(name.value);
    if (!scope) continue;
    const misfit = limited.find((resource) => !scope.resources.includes(resource));
    if (misfit) name.invalid(`cannot apply to ${misfit}`, `Limit ${misfit} in a quota without this scope.`);
    if (names.some(({ value }) => value === scope.excludes))
      name.invalid(`contradicts ${scope.excludes}`, 'Keep one of them.');
  }
}
