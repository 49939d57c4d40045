import { type Functions, templateFunction as fn } from './signature.js';

export const casing: Functions = {
  upper: fn(['string'], upper),
  lower: fn(['string'], lower),
};

/** Go maps one character to one, with no regard to its neighbours: ß stays ß. */
function upper(text: string): string {
  return text.replace(/[a-z]+|[^\0-\x7f]/gu, (part) =>
    part.toUpperCase().length === part.length ? part.toUpperCase() : part,
  );
}

function lower(text: string): string {
  return text.replace(/[A-Z]+|[^\0-\x7f]/gu, (part) => part.toLowerCase().slice(0, part.length));
}
