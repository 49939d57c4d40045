import { inert } from '../terminal-text.js';

/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

/** Escapes all that is put in, except other markup. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + textOf(contents[index])).join(''));
}

/** For a `<script type="application/json">`, which only a `<` could end. */
export const jsonMarkup = (value: unknown): Markup =>
  new Markup(
    JSON.stringify(value, (_, each) => (typeof each === 'string' ? inert(each) : each)).replaceAll('<', '\\u003c'),
  );

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.map(textOf).join('');
  if (content === undefined || content === false) return '';
  return inert(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
