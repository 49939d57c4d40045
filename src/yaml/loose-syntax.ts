// go-yaml takes a few things that the YAML specification does not. Each is swapped for something lawful of the same
// length. Only the parser sees the result: values are cut from the original, so a swap inside a scalar does no harm.

const LONE_DASH = /([[,][ \t]*)-(?=[,\]])/g;
const CLOSED_VALUE = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|\[[^#\n]*\]|\{[^#\n]*\}|[|>][-+\d]{0,2}`;
const TOUCHING_COMMENT = new RegExp(String.raw`^((?<=\n)---| *(?:- +)*(?:[\w./-]+: +)?(?:${CLOSED_VALUE}))#(.?)`, 'gm');
/** Left by joining files that each start with a byte-order mark. */
const LATE_MARK = /^(---.*)\n\ufeff/gm;

export function withStandardSyntax(source: string): string {
  return source
    .replace(LONE_DASH, '$1x')
    .replace(TOUCHING_COMMENT, (_, value: string, next: string) => `${value} ${next && '#'}`)
    .replace(LATE_MARK, '$1 \n');
}

/** These would parse, as the start of a document's first key. */
export const hasLooseStart = (source: string): boolean => /\n(?:---#|\ufeff)/.test(source);
