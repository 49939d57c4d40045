import { OperationError } from '../../findings/errors.js';
import { ZONE_LABEL } from '../../kube/node-matching.js';
import type { Scenario } from '../scenario.js';
import type { Script } from '../script.js';
import { requireKnown } from '../unknown-name.js';

export const zoneOutage: Scenario<'zone-outage'> = {
  name: 'zone-outage',
  option: { key: 'failedZone', flag: '--zone' },
  // Nothing survives the loss of the only zone, and nobody needs a rehearsal to learn that.
  isDefault: (script, { failedZone }) => failedZone !== undefined || zonesIn(script).length > 1,
  acts(script, { failedZone }) {
    const zones = zonesIn(script);
    if (!zones.length) {
      throw new OperationError('no node of the cluster is in a zone', { help: `Label the nodes with ${ZONE_LABEL}.` });
    }
    if (failedZone !== undefined) requireKnown('zone', failedZone, zones);
    return (failedZone === undefined ? zones : [failedZone]).map((zone) => {
      const failedNodes = [...script.zoneByNode].flatMap(([node, itsZone]) => (itsZone === zone ? [node] : []));
      return {
        subject: zone,
        running: script.manifests,
        failedNodes,
        perform: async (cluster) => void (await cluster.failNodes(failedNodes)),
      };
    });
  },
};

const zonesIn = ({ zoneByNode }: Script): string[] =>
  [...new Set(zoneByNode.values())].flatMap((zone) => zone ?? []).sort();
