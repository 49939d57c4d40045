import { isObject, type JsonObject } from './json.js';

const SOURCES = ['resource', 'containerResource', 'pods', 'object', 'external'];

/** A metric of `autoscaling/v2beta1` as `autoscaling/v2` has it. Fields that it does not know stay where they are. */
export function metricFromV2beta1(metric: JsonObject): JsonObject {
  const converted = { ...metric };
  for (const name of SOURCES) {
    const source = metric[name];
    if (isObject(source)) converted[name] = convertSource(name, source);
  }
  return converted;
}

function convertSource(name: string, source: JsonObject): JsonObject {
  const {
    metricName,
    selector,
    metricSelector,
    targetAverageUtilization,
    targetAverageValue,
    targetValue,
    averageValue,
    ...rest
  } = source;
  const average = targetAverageValue ?? averageValue;
  const target = withoutAbsent({
    type: targetAverageUtilization != null ? 'Utilization' : isAverage(name, source) ? 'AverageValue' : 'Value',
    averageUtilization: targetAverageUtilization,
    averageValue: average,
    // An object metric had to give a value even when it meant the average.
    value: name === 'object' && average != null ? undefined : targetValue,
  });
  // A source with none of the old fields is in the new form already.
  if (metricName === undefined && Object.keys(target).length === 1) return source;
  const metric =
    metricName === undefined ? undefined : withoutAbsent({ name: metricName, selector: selector ?? metricSelector });
  const { target: describedObject, ...unchanged } = rest;
  return withoutAbsent({ ...unchanged, describedObject, metric, target });
}

const isAverage = (name: string, source: JsonObject): boolean =>
  name === 'object' ? source.averageValue != null : source.targetValue == null;

const withoutAbsent = (map: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(map).filter(([, value]) => value != null));
