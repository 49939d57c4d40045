import { type Path, valueAt } from '../../../kube/json.js';
import type { Findings } from '../../findings.js';
import type { InputDocument } from '../../input-document.js';
import { type Layer, type MetadataField, readLayer } from '../../layers/layer.js';
import { MANAGED_BY_LABEL } from '../names.js';
import { RESOURCES_ANNOTATION } from './resources.js';
import { layerHolders } from './structure.js';

/** They describe the SeldonDeployment as an object. On others, they would have its deployer adopt or prune those. */
const OWNERSHIP_MARK =
  /^(?:kubectl\.kubernetes\.io\/last-applied-configuration|meta\.helm\.sh\/.*|argocd\.argoproj\.io\/(?:tracking-id|installation-id|instance))$/;

/** Reads every layer of the document. The result gives the one that the map at a path holds. */
export function readLayers(document: InputDocument, findings: Findings): (holder: Path) => Layer[] {
  const layers = new Map<string, Layer[]>();
  const holders = layerHolders(document.value);
  for (const name of ['workload', 'component', 'pod'] as const) {
    for (const path of holders[name]) {
      const takes = (field: MetadataField, key = ''): boolean =>
        !staysBehind(key, valueAt(document.value, [...path, field, key]));
      layers.set(path.join('.'), [readLayer(name, document, path, findings, takes)]);
    }
  }
  return (holder) => layers.get(holder.join('.')) ?? [];
}

const staysBehind = (key: string, value: unknown): boolean =>
  key === RESOURCES_ANNOTATION || OWNERSHIP_MARK.test(key) || (key === MANAGED_BY_LABEL && value === 'Helm');
