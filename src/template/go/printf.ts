import { checkTextLength, joinWithinLimit } from '../limits.js';
import { integerOf, isNil, typeOf, type Value } from '../values.js';
import { format, formatValue } from './format.js';
import type { Directive } from './format-scalars.js';
import { printable } from './printable.js';

/** Go's own bound on a width or a precision. */
const MAX_WIDTH = 1_000_000;

/** Go's `Sprintf`. Like Go's, it writes its complaints into the text and never fails. */
export function sprintf(layout: string, args: readonly Value[]): string {
  return new Printer(layout, args).print();
}

class Printer {
  private output = '';
  private offset = 0;
  private nextArgument = 0;
  private isReordered = false;
  private hasBadIndex = false;

  constructor(
    private readonly layout: string,
    private readonly args: readonly Value[],
  ) {}

  print(): string {
    for (let percent = this.layout.indexOf('%'); percent >= 0; percent = this.layout.indexOf('%', this.offset)) {
      this.output += this.layout.slice(this.offset, percent);
      this.offset = percent + 1;
      const text = this.directive();
      this.output += text;
      checkTextLength(this.output.length);
    }
    return this.output + this.layout.slice(this.offset) + this.extras();
  }

  private directive(): string {
    this.hasBadIndex = false;
    const directive: Directive = { verb: '', flags: this.take(/[-+# 0]*/y) };
    let isIndexed = this.readWidth(directive, this.readIndex());
    if (this.take(/\.(?=.)/sy)) {
      this.hasBadIndex ||= isIndexed;
      isIndexed = this.readPrecision(directive, this.readIndex());
    }
    if (!isIndexed) this.readIndex();
    directive.verb = this.take(/./suy);
    if (!directive.verb) return '%!(NOVERB)';
    if (directive.verb === '%') return '%';
    if (this.hasBadIndex) return `%!${directive.verb}(BADINDEX)`;
    if (this.nextArgument >= this.args.length) return `%!${directive.verb}(MISSING)`;
    return format(printable(this.args[this.nextArgument++]), directive);
  }

  /** Tells whether an index that came before is still waiting for its verb. */
  private readWidth(directive: Directive, isIndexed: boolean): boolean {
    if (!this.take(/\*/y)) {
      directive.width = this.readNumber();
      this.hasBadIndex ||= isIndexed && directive.width !== undefined;
      return isIndexed;
    }
    const width = this.numberFromArguments();
    if (width === undefined) this.output += '%!(BADWIDTH)';
    else directive.width = Math.abs(width);
    if (width !== undefined && width < 0) directive.flags += '-';
    return false;
  }

  private readPrecision(directive: Directive, isIndexed: boolean): boolean {
    if (!this.take(/\*/y)) {
      directive.precision = this.readNumber() ?? 0;
      return isIndexed;
    }
    const precision = this.numberFromArguments() ?? -1;
    if (precision < 0) this.output += '%!(BADPREC)';
    else directive.precision = precision;
    return false;
  }

  /** Reads an argument index such as `[2]`, and tells whether a well-formed one was there. */
  private readIndex(): boolean {
    if (this.layout[this.offset] !== '[') return false;
    this.isReordered = true;
    const digits = /^\[(\d+)\]$/.exec(this.take(/\[(?:[^\]]{0,1000}\])?/y))?.[1];
    const position = Number(digits);
    if (position >= 1 && position <= this.args.length) this.nextArgument = position - 1;
    else this.hasBadIndex = true;
    return digits !== undefined;
  }

  private readNumber(): number | undefined {
    const digits = this.take(/\d*/y);
    if (Number(digits.slice(0, -1)) <= MAX_WIDTH) return digits ? Number(digits) : undefined;
    this.offset = this.layout.length;
    return undefined;
  }

  private numberFromArguments(): number | undefined {
    if (this.nextArgument >= this.args.length) return undefined;
    const number = Number(integerOf(this.args[this.nextArgument++]));
    return Math.abs(number) <= MAX_WIDTH ? number : undefined;
  }

  private extras(): string {
    if (this.isReordered || this.nextArgument >= this.args.length) return '';
    const describe = (value: Value) => (isNil(value) ? '<nil>' : `${typeOf(value)}=${formatValue(value)}`);
    return `%!(EXTRA ${joinWithinLimit(this.args.slice(this.nextArgument), ', ', describe)})`;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    const text = pattern.exec(this.layout)?.[0] ?? '';
    this.offset += text.length;
    return text;
  }
}
