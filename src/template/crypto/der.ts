// Just enough ASN.1 for certificates. Node cannot write them, and the libraries that can are asynchronous.

export const tagged = (tag: number, ...contents: Buffer[]): Buffer => {
  const body = Buffer.concat(contents);
  const length = bigEndian(body.length);
  return Buffer.concat([
    Buffer.of(tag),
    body.length < 0x80 ? length : Buffer.of(0x80 + length.length, ...length),
    body,
  ]);
};

export const sequence = (...members: Buffer[]): Buffer => tagged(0x30, ...members);
export const octetString = (bytes: Buffer): Buffer => tagged(0x04, bytes);
export const bitString = (bytes: Buffer, unusedBits = 0): Buffer => tagged(0x03, Buffer.of(unusedBits), bytes);
export const smallInteger = (value: number): Buffer => tagged(0x02, Buffer.of(value));
export const TRUE = tagged(0x01, Buffer.of(0xff));
export const NULL = tagged(0x05);

export function objectId(dotted: string): Buffer {
  const [first = 0, second = 0, ...rest] = dotted.split('.').map(Number);
  const base128 = (value: number, more: number): number[] => [
    ...(value > 0x7f ? base128(value >> 7, 0x80) : []),
    (value & 0x7f) | more,
  ];
  return tagged(0x06, Buffer.from([first * 40 + second, ...rest].flatMap((arc) => base128(arc, 0))));
}

/** Years from 1950 to 2049 are written with two digits. */
export function time(date: Date): Buffer {
  const text = date.toISOString().replace(/[-T:]|\.\d+/g, '');
  const isShort = date.getUTCFullYear() >= 1950 && date.getUTCFullYear() < 2050;
  return isShort ? tagged(0x17, Buffer.from(text.slice(2))) : tagged(0x18, Buffer.from(text));
}

export const contentOf = (element: Buffer): Buffer => element.subarray(headerOf(element).start);

/** The elements inside one that OpenSSL has already parsed or written. */
export function membersOf(element: Buffer | undefined): Buffer[] {
  const members: Buffer[] = [];
  for (let rest = element && contentOf(element); rest?.length; ) {
    const { end } = headerOf(rest);
    members.push(rest.subarray(0, end));
    rest = rest.subarray(end);
  }
  return members;
}

export function pem(label: string, der: Buffer): string {
  return `-----BEGIN ${label}-----\n${der.toString('base64').replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
}

function headerOf(element: Buffer): { start: number; end: number } {
  const first = element.readUInt8(1);
  if (first < 0x80) return { start: 2, end: 2 + first };
  const start = 2 + first - 0x80;
  return { start, end: start + element.readUIntBE(2, start - 2) };
}

function bigEndian(value: number): Buffer {
  return value > 0xff ? Buffer.of(...bigEndian(value >> 8), value & 0xff) : Buffer.of(value);
}
