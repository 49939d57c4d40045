import { groupOf, type KubeObject, versionOf } from '../kube/object.js';
import { builtInKind } from '../kube/schema.js';

const SHORT_NAMES = new Map(
  Object.entries({
    cj: 'cronjob',
    cm: 'configmap',
    deploy: 'deployment',
    ds: 'daemonset',
    hpa: 'horizontalpodautoscaler',
    ing: 'ingress',
    netpol: 'networkpolicy',
    ns: 'namespace',
    pdb: 'poddisruptionbudget',
    pvc: 'persistentvolumeclaim',
    rc: 'replicationcontroller',
    rs: 'replicaset',
    sa: 'serviceaccount',
    sts: 'statefulset',
    svc: 'service',
  }),
);

/** The spellings that kubectl takes: `Deployment`, `deployments`, `deploy`, `deployment.apps`, `deployments.v1.apps`. */
export function answersTo({ apiVersion, kind }: KubeObject, spelling: string): boolean {
  const [word = '', ...rest] = spelling.toLowerCase().split('.');
  const isKind = [kind.toLowerCase(), builtInKind(apiVersion, kind)?.plural].includes(SHORT_NAMES.get(word) ?? word);
  const group = groupOf(apiVersion);
  return isKind && (!rest.length || [group, `${versionOf(apiVersion)}.${group}`].includes(rest.join('.')));
}
