import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from 'js-yaml';

// To go-yaml, as in YAML 1.1, three more characters end a line, and score-k8s indents the text after them in its state.
// NEL reads as a line feed. The line and paragraph separators stay what they are, and are never folded.

type Scalar = Extract<Event, { type: typeof EVENT_ID.SCALAR }>;

const UNICODE_BREAK = /[\u0085\u2028\u2029]/g;
const SEPARATOR = /[\u2028\u2029]/;
const LINE_FEED_MARK = '\0';

/** What the parser must see. Every offset stays true. */
export const withLineFeeds = (source: string): string => source.replace(UNICODE_BREAK, '\n');

/** The text to cut the events' values from. A scalar with a separator is pointed at its value, which is added in quotes. */
export function textOfValues(source: string, events: readonly Event[]): string {
  const written = source.replaceAll('\u0085', '\n');
  if (!SEPARATOR.test(written)) return written;
  const parsed = withLineFeeds(written);
  let text = parsed;
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR) continue;
    const raw = written.slice(event.valueStart, event.valueEnd);
    if (!SEPARATOR.test(raw)) continue;
    const valueStart = text.length + 1;
    text += JSON.stringify(withSeparators(raw, event, parsed));
    Object.assign(event, { valueStart, valueEnd: text.length - 1, style: SCALAR_STYLE.DOUBLE_QUOTED, fast: false });
  }
  return text;
}

function withSeparators(raw: string, scalar: Scalar, parsed: string): string {
  const read = (text: string): string =>
    getScalarValue(text, { ...scalar, valueStart: 0, valueEnd: text.length, fast: false });
  if (scalar.style === SCALAR_STYLE.LITERAL_BLOCK) {
    const breaks = (raw.match(/[\n\u2028\u2029]/g) ?? []).values();
    return getScalarValue(parsed, scalar).replaceAll('\n', () => breaks.next().value ?? '\n');
  }
  if (scalar.style === SCALAR_STYLE.FOLDED_BLOCK) {
    return read(raw.replace(new RegExp(`(${SEPARATOR.source}) {0,${scalar.indent}}`, 'g'), '$1'));
  }
  // Spaces around breaks go, and so does a line feed that comes first. The mark keeps the others from being folded.
  const unfolded = raw.replace(/[ \t\n\u2028\u2029]+/g, (run) =>
    SEPARATOR.test(run) ? run.replace(/^[ \t]*\n|[ \t]/g, '').replaceAll('\n', LINE_FEED_MARK) : run,
  );
  return read(unfolded).replaceAll(LINE_FEED_MARK, '\n');
}
