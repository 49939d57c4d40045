import { type ReadOptions, readYaml, type YamlDocument } from './read.js';

// kubectl also takes one JSON object after another, as `jq` prints them. YAML wants a marker between them.

const MARKER = '--- ';

/** As `readYaml`, and also reads a stream of JSON objects that each start a line. */
export function readYamlOrJsonStream(text: string, options: ReadOptions): YamlDocument[] {
  const marked = withMarkers(text);
  const documents = readYaml(marked, options);
  return marked === text ? documents : documents.map((document, index) => (index ? unshifted(document) : document));
}

export function withMarkers(text: string): string {
  return /^\s*\{\s*"/.test(text) ? text.replace(/(\}[ \t]*\r?\n(?:[ \t]*\r?\n)*)\{/g, `$1${MARKER}{`) : text;
}

export const withoutMarkers = (text: string): string => text.replaceAll(`\n${MARKER}{`, '\n{');

function unshifted(document: YamlDocument): YamlDocument {
  const locate: YamlDocument['locate'] = (path, part) => {
    const { column = 1, ...location } = document.locate(path, part);
    const isShifted = location.line === document.locate([]).line;
    return { ...location, column: isShifted ? Math.max(1, column - MARKER.length) : column };
  };
  return {
    value: document.value,
    locate,
    locateText: (path) => locate(path),
    styleAt: (path) => document.styleAt(path),
  };
}
