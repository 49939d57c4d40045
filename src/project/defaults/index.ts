import type { SourceText } from '../../compile/inputs.js';
import horizontalPodAutoscaler from './built-in/horizontal-pod-autoscaler.yaml';
import podDisruptionBudget from './built-in/pod-disruption-budget.yaml';
import securityContext from './built-in/security-context.yaml';
import serviceAccount from './built-in/service-account.yaml';
import topologySpread from './built-in/topology-spread.yaml';
import workload from './built-in/workload.yaml';
import amqp from './score-k8s/amqp.yaml';
import dns from './score-k8s/dns.yaml';
import example from './score-k8s/example.yaml';
import kafkaTopic from './score-k8s/kafka-topic.yaml';
import mongodb from './score-k8s/mongodb.yaml';
import mssql from './score-k8s/mssql.yaml';
import mysql from './score-k8s/mysql.yaml';
import postgres from './score-k8s/postgres.yaml';
import postgresInstance from './score-k8s/postgres-instance.yaml';
import redis from './score-k8s/redis.yaml';
import route from './score-k8s/route.yaml';
import s3 from './score-k8s/s3.yaml';
import servicePort from './score-k8s/service-port.yaml';
import volume from './score-k8s/volume.yaml';

const HEADER = `# The default provisioners, written by "podwright init". score-k8s can read this file too.
# To change a type, copy its entry to a file beside this one, such as 00-team.provisioners.yaml: the first match wins.
`;

/** The text of `zz-default.provisioners.yaml`: the types of score-k8s, in the syntax that it knows. */
export const DEFAULT_PROVISIONERS: string = [
  HEADER,
  example,
  servicePort,
  volume,
  dns,
  route,
  postgres,
  postgresInstance,
  redis,
  mysql,
  mongodb,
  amqp,
  mssql,
  s3,
  kafkaTopic,
].join('\n');

/** The types that patch their workload. score-k8s would refuse them, so they stay out of the project's folder. */
export const BUILT_IN_PROVISIONERS: readonly SourceText[] = Object.entries({
  'horizontal-pod-autoscaler': horizontalPodAutoscaler,
  'pod-disruption-budget': podDisruptionBudget,
  'topology-spread': topologySpread,
  'service-account': serviceAccount,
  'security-context': securityContext,
  workload,
}).map(([type, text]) => ({ file: `built-in/${type}.yaml`, text, isBuiltIn: true }));
