// Go's reading of URLs. The WHATWG `URL` class rewrites hosts, ports and paths, and refuses relative references.
import { refuse } from '../error.js';
import { fromBytes, hex, toBytes } from './bytes.js';

/** The host, path and fragment are decoded. The rest stay escaped. */
export type Url = Record<'scheme' | 'opaque' | 'userinfo' | 'host' | 'path' | 'query' | 'fragment', string>;

/** Escapes all but letters, digits, `-_.~` and the characters in `kept`. */
export function percentEncode(text: string, kept: string): string {
  return text.replace(/[^\w.~-]/gu, (character) =>
    kept.includes(character)
      ? character
      : Array.from(toBytes(character), (byte) => `%${hex(byte, 2).toUpperCase()}`).join(''),
  );
}

export function parseUrl(text: string): Url {
  const [, scheme = '', rest = '', query = '', fragment = ''] =
    /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(text) ?? [];
  if (/[^ -~\x80-\uffff]/.test(rest + query)) refuse('the URL holds a control character');
  const url = {
    scheme: scheme.toLowerCase(),
    opaque: '',
    userinfo: '',
    host: '',
    path: '',
    query,
    fragment: percentDecode(fragment),
  };
  if (scheme && !rest.startsWith('/')) return { ...url, opaque: rest };
  if (/^[^/]*:/.test(rest)) refuse('the URL has a colon before its first slash, but no valid scheme');
  if (!rest.startsWith('//') || (!scheme && rest.startsWith('///'))) return { ...url, path: percentDecode(rest) };
  const [, userinfo = '', host = '', path = ''] = /^\/\/(?:([^/]*)@)?([^/]*)(.*)$/s.exec(rest) ?? [];
  return { ...url, userinfo: normalUserinfo(userinfo), host: parseHost(host), path: percentDecode(path) };
}

export function formatUrl({ scheme, opaque, userinfo, host, path, query, fragment }: Url): string {
  const end = (query && `?${query}`) + (fragment && `#${percentEncode(fragment, '$&+,/:;=?@!()*')}`);
  const start = scheme && `${scheme}:`;
  if (opaque) return start + opaque + end;
  const hasAuthority = host || userinfo || (scheme && path);
  const user = userinfo && `${normalUserinfo(userinfo)}@`;
  const authority = hasAuthority ? `//${user}${percentEncode(host, '!$&\'()*+,;=:[]<>"')}` : '';
  const escapedPath = path === '*' ? path : percentEncode(path, '$&+,/:;=@');
  const slash = host && /^[^/]/.test(escapedPath) ? '/' : '';
  const couldPassForScheme = !start && !authority && /^[^/]*:/.test(escapedPath);
  return start + authority + (couldPassForScheme ? './' : slash) + escapedPath + end;
}

export const hostnameOf = (host: string): string => host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1');

function parseHost(host: string): string {
  if (!/^(\[.*\](:\d*)?|(?!\[)([^:]*|.*:\d*))$/s.test(host)) refuse('the URL has an invalid host or port');
  if (/[ \\^`{|}]|%(?!25)[0-7]/.test(host)) refuse("the URL's host holds an invalid character");
  return percentDecode(host);
}

function normalUserinfo(userinfo: string): string {
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(userinfo))
    refuse("the URL's user or password holds a character that must be escaped");
  const parts = /^([^:]*):(.*)$/.exec(userinfo)?.slice(1) ?? [userinfo];
  return parts.map((part) => percentEncode(percentDecode(part), '$&+,;=')).join(':');
}

function percentDecode(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text)) refuse('the URL holds a % that is not an escape');
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => fromBytes(Buffer.from(escapes.replaceAll('%', ''), 'hex')));
}
