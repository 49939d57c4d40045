import type { LimitRange, LimitRangeItem } from '../../kube/generated/types.js';
import { getOwn } from '../../kube/json.js';
import { qualifiedNameProblem } from '../../kube/names.js';
import { NANOS_PER_UNIT } from '../../kube/quantity.js';
import type { Field } from '../field.js';
import { nanosOf } from '../formats/numbers.js';
import { anyResourceName, isExtended } from '../formats/resource-names.js';
import type { KindRules } from '../kind-rules.js';
import { isHugePages, roundUpToMillis } from '../pod/amounts.js';
import { containerResourceName } from '../pod/resources.js';

const LISTS = ['min', 'max', 'default', 'defaultRequest', 'maxLimitRequestRatio'] as const;
/** Each amount and a bound on it. The earlier ones come first, since the later may only be copies of them. */
const BOUNDS = [
  ['min', 'above', 'max'],
  ['default', 'below', 'min'],
  ['default', 'above', 'max'],
  ['defaultRequest', 'below', 'min'],
  ['defaultRequest', 'above', 'max'],
  ['defaultRequest', 'above', 'default'],
] as const;

export const limitRange: KindRules<LimitRange> = {
  prepare({ value }) {
    for (const item of value.spec?.limits ?? []) {
      for (const list of LISTS) roundUpToMillis(item[list]);
      if (item.type !== 'Container') continue;
      if (item.max) item.default = { ...item.max, ...item.default };
      if (item.min || item.default) item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
    }
  },

  validate(object) {
    const types = new Set();
    for (const item of object.or('spec', {}).each('limits')) {
      const type = item.or('type', '');
      if (type.value.includes('/')) type.check(qualifiedNameProblem);
      else type.oneOf(['Container', 'Pod', 'PersistentVolumeClaim']);
      type.uniqueIn(types);
      validateItem(item);
    }
  },
};

function validateItem(item: Field<LimitRangeItem>): void {
  const { type, min, max } = item.value;
  if (type === 'PersistentVolumeClaim' && min?.storage === undefined && max?.storage === undefined)
    item.reportedAt(item, '.limits').report('required-field', 'a limit on claims needs storage under min or max');

  const nameFormat = type === 'Pod' || type === 'Container' ? containerResourceName : anyResourceName;
  const resources = new Set<string>();
  for (const list of LISTS) {
    const amounts = item.at(list).entries();
    if (type === 'Pod' && list.startsWith('default') && amounts.length) {
      item.at(list).forbidden('for the type Pod', 'Move it to a limit of the type Container.');
      continue;
    }
    for (const [resource, amount] of amounts) {
      if (!resources.has(resource)) amount.checkKey(resource, nameFormat);
      resources.add(resource);
    }
  }
  for (const resource of resources) {
    if (item.passes(() => validateOrder(item, resource))) validateRatio(item, resource);
  }
}

function validateOrder(item: Field<LimitRangeItem>, resource: string): void {
  for (const [list, side, boundList] of BOUNDS) {
    const [amount, bound] = [item.at(list).entry(resource), getOwn(item.value[boundList], resource)];
    if (amount.value === undefined || bound === undefined) continue;
    const excess = nanosOf(amount.value) - nanosOf(bound);
    if (side === 'above' ? excess > 0n : excess < 0n) {
      amount.invalid(`under ${list} is ${side} the ${boundList} of ${bound}`);
      return;
    }
    if (boundList === 'default' && excess && (isExtended(resource) || isHugePages(resource)))
      amount.invalid(`under ${list} must equal the default of ${bound}, since it cannot be overcommitted`);
  }
}

function validateRatio(item: Field<LimitRangeItem>, resource: string): void {
  const ratio = item.at('maxLimitRequestRatio').entry(resource);
  if (ratio.value === undefined) return;
  const [min, max] = [getOwn(item.value.min, resource), getOwn(item.value.max, resource)];
  // The server divides floats, so a min of 0 allows any ratio.
  const widest = min === undefined || max === undefined ? Number.POSITIVE_INFINITY : millisIn(max) / millisIn(min);
  if (nanosOf(ratio.value) < NANOS_PER_UNIT) ratio.invalid('is a ratio of limit to request, which must be at least 1');
  else if (millisIn(ratio.value) / 1000 > widest)
    ratio.invalid(`is a ratio that the min of ${min} and the max of ${max} leave no room for`);
}

const millisIn = (amount: string | number): number => Number(nanosOf(amount) / (NANOS_PER_UNIT / 1000n));
