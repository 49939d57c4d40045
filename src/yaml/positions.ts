import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import type { Location } from '../findings/finding.js';
import { unmaskText } from './bare-templates.js';

export type ScalarStyle = 'plain' | 'quoted' | 'block';

/** Where a value stands in the text, as offsets. `end` is known only for scalars. */
export interface PositionNode {
  start: number;
  end: number;
  style?: ScalarStyle;
  children?: Map<string | number, { key?: PositionNode; value: PositionNode }>;
}

/** One tree for each document. An alias or merged key leads to the place where its value was written. */
export function positionTrees(text: string, events: readonly Event[]): PositionNode[] {
  const anchors = new Map<string, PositionNode>();
  let next = 0;
  const isAtEnd = (): boolean => (events[next]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;

  function readNode(): PositionNode {
    const event = events[next++];
    const node: PositionNode = { start: -1, end: -1 };
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return node;
    const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return anchors.get(anchor ?? '') ?? node;
    if (anchor) anchors.set(anchor, node);
    if (event.type === EVENT_ID.SCALAR) {
      return Object.assign(node, { start: event.valueStart, end: event.valueEnd, style: styleOf(event.style) });
    }
    node.start = node.end = event.start;
    const children: PositionNode['children'] = new Map();
    node.children = children;
    while (!isAtEnd()) {
      if (event.type === EVENT_ID.SEQUENCE) children.set(children.size, { value: readNode() });
      else readPair(children);
    }
    next++;
    return node;
  }

  function readPair(children: NonNullable<PositionNode['children']>): void {
    const event = events[next];
    const name = event?.type === EVENT_ID.SCALAR ? unmaskText(getScalarValue(text, event)) : '';
    const [key, value] = [readNode(), readNode()];
    if (name !== '<<' || key.style !== 'plain') {
      children.set(name, { key, value });
      return;
    }
    const merged = value.children?.has(0) ? [...value.children.values()].map((item) => item.value) : [value];
    for (const [inherited, child] of merged.flatMap((map) => [...(map.children ?? [])])) {
      if (!children.has(inherited)) children.set(inherited, child);
    }
  }

  const trees: PositionNode[] = [];
  while (next++ < events.length) {
    trees.push(isAtEnd() ? { start: -1, end: -1 } : readNode());
    next++;
  }
  return trees;
}

function styleOf(style: number): ScalarStyle {
  if (style === SCALAR_STYLE.PLAIN) return 'plain';
  return style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 'quoted' : 'block';
}

/** Turns offsets into lines and columns. A span is cut at the end of its first line. */
export function spanLocator(text: string, file: string | undefined): (start: number, end: number) => Location {
  const lineStarts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
  return (start, end) => {
    let low = 0;
    let high = lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] ?? 0) <= start) low = middle;
      else high = middle - 1;
    }
    const length = Math.min(end, (lineStarts[low + 1] ?? text.length + 1) - 1) - start;
    const line = low + 1;
    const column = start - (lineStarts[low] ?? 0) + 1;
    return length > 0 ? { file, line, column, length } : { file, line, column };
  };
}
