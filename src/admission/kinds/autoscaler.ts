import type {
  CrossVersionObjectReference,
  HorizontalPodAutoscaler,
  HorizontalPodAutoscalerSpec,
  HPAScalingRules,
  MetricIdentifier,
  MetricSpec,
  MetricTarget,
} from '../../kube/generated/types.js';
import { dnsLabelProblem } from '../../kube/names.js';
import type { Field } from '../field.js';
import { between, notNegativeQuantity, positive, positiveQuantity } from '../formats/numbers.js';
import { pathSegment } from '../formats/text.js';
import { dropGatedFields, gatedFields } from '../gated-fields.js';
import type { KindRules } from '../kind-rules.js';
import { containerResourceName } from '../pod/resources.js';
import { ensureSpec } from '../workload.js';

type Spec = HorizontalPodAutoscalerSpec & { targetCPUUtilizationPercentage?: number };

const METRICS_ANNOTATION = 'autoscaling.alpha.kubernetes.io/metrics';
const GATED = gatedFields({
  HPAConfigurableTolerance: 'behavior.scaleUp|scaleDown.tolerance',
  HPAContainerMetrics: 'metrics.containerResource',
});
const SOURCES = {
  Object: 'object',
  External: 'external',
  Pods: 'pods',
  Resource: 'resource',
  ContainerResource: 'containerResource',
} as const;

export const autoscaler: KindRules<HorizontalPodAutoscaler> = {
  prepare(object) {
    const spec: Field<Spec> = ensureSpec(object);
    const { apiVersion, metadata } = object.value;
    spec.value.minReplicas ??= 1;
    if (apiVersion !== 'autoscaling/v1') applyDefaults(spec.value);
    else if (!metadata.annotations?.[METRICS_ANNOTATION]) spec.value.targetCPUUtilizationPercentage ??= 80;
    dropGatedFields(spec, GATED);
  },

  validate(object) {
    const spec: Field<Spec> = object.or('spec', {});
    const { minReplicas = 1, maxReplicas = 0, metrics } = spec.value;
    const least = spec.server.isOn('HPAScaleToZero') ? 0 : 1;
    if (minReplicas < least) spec.at('minReplicas').ratcheted().invalid(`must be at least ${least}`);
    else if (minReplicas === 0 && metrics?.every(({ type }) => type !== 'Object' && type !== 'External')) {
      spec.at('metrics').invalid('must include an Object or External metric to scale to zero');
    }
    if (spec.required('maxReplicas') && maxReplicas < Math.max(1, minReplicas)) {
      spec
        .at('maxReplicas')
        .invalid(`must be at least ${minReplicas > 1 ? `minReplicas, which is ${minReplicas}` : 1}`);
    }
    const target = spec.or('scaleTargetRef', {});
    validateReference(target, target.value.kind !== 'ReplicationController');
    spec
      .given('targetCPUUtilizationPercentage')
      ?.spelled('.metrics[0].resource.target.averageUtilization')
      .check(positive);
    spec.each('metrics').forEach(validateMetric);
    for (const direction of ['scaleUp', 'scaleDown'] as const)
      validateScaling(spec.given('behavior')?.given(direction));
  },
};

function applyDefaults(spec: Spec): void {
  if (!spec.metrics?.length) {
    spec.metrics = [
      { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } },
    ];
  }
  if (!spec.behavior) return;
  const policy = (type: string, value: number) => ({ type, value, periodSeconds: 15 });
  const { scaleUp, scaleDown } = spec.behavior;
  spec.behavior = {
    scaleUp: {
      stabilizationWindowSeconds: 0,
      selectPolicy: 'Max',
      policies: [policy('Pods', 4), policy('Percent', 100)],
      ...scaleUp,
    },
    scaleDown: { selectPolicy: 'Max', policies: [policy('Percent', 100)], ...scaleDown },
  };
}

function validateReference(reference: Field<CrossVersionObjectReference>, needsGroup: boolean): void {
  reference.required('kind')?.check(pathSegment);
  reference.required('name')?.check(pathSegment);
  if (reference.server.minor < 34) return;
  const apiVersion = reference.or('apiVersion', '').ratcheted();
  if (!(needsGroup ? /^[^/]+\/[^/]*$/ : /^[^/]*(?:\/[^/]*)?$/).test(apiVersion.value)) {
    apiVersion.invalid('must be GROUP/VERSION, such as apps/v1');
  }
}

function validateMetric(metric: Field<MetricSpec>): void {
  const { type } = metric.value;
  metric.at('type').oneOf(Object.keys(SOURCES));
  const wanted = Object.entries(SOURCES).find(([name]) => name === type)?.[1];
  if (!wanted) return;
  for (const source of Object.values(SOURCES))
    if (source !== wanted) metric.given(source)?.forbidden(`for the type ${type}`);
  if (
    !metric.required(wanted, `for the type ${type}`) ||
    Object.values(SOURCES).some((other) => other !== wanted && metric.given(other))
  )
    return;

  const target = metric.or(wanted, {}).or('target', {});
  validateTarget(target);
  if (wanted === 'resource' || wanted === 'containerResource') {
    const name = metric.or(wanted, {}).required('name');
    if (wanted === 'containerResource') name?.check(containerResourceName);
    metric.given('containerResource')?.required('container')?.check(dnsLabelProblem);
    if (!target.given('averageUtilization') && !target.given('averageValue'))
      target.at('averageUtilization').missing('unless there is an averageValue');
    if (target.given('averageUtilization')) target.given('averageValue')?.forbidden('together with averageUtilization');
    return;
  }
  const identifier: Field<MetricIdentifier> = metric.or(wanted, {}).or('metric', {});
  identifier.required('name')?.check(pathSegment);
  if (wanted === 'object') validateReference(metric.or('object', {}).or('describedObject', {}), false);
  if (wanted === 'pods') target.required('averageValue', 'for the type Pods');
  else if (!target.given('value')) target.required('averageValue', 'unless there is a value');
  else if (wanted === 'external' && target.given('averageValue'))
    target.at('value').forbidden('together with averageValue');
}

function validateTarget(target: Field<MetricTarget>): void {
  target.at('type').oneOf(['Utilization', 'Value', 'AverageValue']);
  target.given('value')?.check(positiveQuantity);
  target.given('averageValue')?.check(positiveQuantity);
  target.given('averageUtilization')?.check(positive);
}

function validateScaling(rules: Field<HPAScalingRules> | undefined): void {
  if (!rules) return;
  rules.given('stabilizationWindowSeconds')?.check(between(0, 3600));
  rules.at('selectPolicy').oneOf(['Max', 'Min', 'Disabled']);
  rules.given('tolerance')?.check(notNegativeQuantity);
  rules.required('policies');
  for (const policy of rules.each('policies')) {
    policy.at('type').oneOf(['Pods', 'Percent']);
    policy.or('value', 0).check(positive);
    policy.or('periodSeconds', 0).check(between(1, 1800));
  }
}
