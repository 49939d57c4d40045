import { formatPath, isObject, type Json, type JsonObject, type Path, setOwn } from '../../kube/json.js';
import type { Findings } from '../findings.js';
import type { InputDocument } from '../input-document.js';

/** Turns the older lists of files and volumes into maps by target, and teaches the document where each item stood. */
export function upgradeListForms(document: InputDocument, findings: Findings): void {
  const { containers } = document.value;
  const indexes = new Map<string, number>();
  for (const [name, container] of Object.entries(isObject(containers) ? containers : {})) {
    if (!isObject(container)) continue;
    for (const field of ['files', 'volumes']) {
      const items = container[field];
      if (Array.isArray(items)) container[field] = byTarget(items, ['containers', name, field]);
    }
  }
  if (!indexes.size) return;
  document.asWritten = (path) => {
    const index = indexes.get(path.slice(0, 4).join('\n'));
    return index === undefined ? path : path.with(3, index);
  };

  function byTarget(items: Json[], path: Path): JsonObject {
    const map: JsonObject = {};
    for (const [index, item] of items.entries()) {
      const { target, ...rest } = isObject(item) ? item : {};
      const locate = () => document.locate([...path, index, 'target']);
      if (typeof target !== 'string') {
        const message = `${formatPath([...path, index])} needs a "target": its path in the container`;
        findings.error({ rule: 'invalid-score', message, ...locate() });
        continue;
      }
      if (Object.hasOwn(map, target)) {
        const message = `${formatPath(path)} has the target "${target}" twice, and only the last is used`;
        findings.warn({ rule: 'duplicate-target', message, help: 'Remove one of them.', ...locate() });
      }
      setOwn(map, target, withCurrentSpellings(rest));
      indexes.set([...path, target].join('\n'), index);
    }
    return map;
  }
}

function withCurrentSpellings(item: JsonObject): JsonObject {
  if (Array.isArray(item.content)) return { ...item, content: item.content.join('\n') };
  const { read_only: readOnly, ...rest } = item;
  return typeof readOnly === 'boolean' ? { ...rest, readOnly } : item;
}
