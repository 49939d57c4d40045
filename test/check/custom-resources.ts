// For each schema: values that the real server takes, and values that it refuses.
const string = { type: 'string' };
const integer = { type: 'integer' };
const object = (properties, more) => ({ type: 'object', properties, ...more });
const list = (items, more) => ({ type: 'array', items, ...more });
const format = (name, taken, refused) => [`format ${name}`, { ...string, format: name }, taken, refused];
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
const UUID = '123e4567-e89b-42d3-a456-426614174000';

const SCHEMAS = [
  ['a string', string, ['', null], [1, true, [], {}]],
  ['an integer', integer, [0, -1, 2 ** 40], [1.5, '1', 1e30]],
  ['a number', { type: 'number' }, [1, 1.5], ['1']],
  ['a 32-bit integer', { ...integer, format: 'int32' }, [2 ** 31 - 1, 2 ** 31], ['1', 0.5]],
  ['a boolean', { type: 'boolean' }, [false], ['true', 0]],
  ['int or string', { 'x-kubernetes-int-or-string': true }, [1, '1%'], [1.5, true, []]],
  [
    'a quantity',
    { 'x-kubernetes-int-or-string': true, anyOf: [integer, string], pattern: '^\\d+m?$' },
    [1, '5m'],
    ['x', 0.5],
  ],
  ['an enumeration', { ...string, enum: ['a', 'b'] }, ['a', null], ['A', '']],
  ['a nullable enumeration', { ...string, nullable: true, enum: ['a', null] }, ['a'], ['b', null]],
  ['bounds', { ...integer, minimum: 1, maximum: 5, exclusiveMaximum: true }, [1, 4], [0, 5]],
  ['a multiple', { type: 'number', multipleOf: 0.1 }, [0.3], [0.35, 1]],
  ['a fractional bound', { type: 'number', minimum: 0.5 }, [0.5, 0], [0.4, -1]],
  ['lengths, in characters', { ...string, minLength: 2, maxLength: 2 }, ['ab', '😀😀'], ['😀', 'abc']],
  ['a Go pattern', { ...string, pattern: '(?i)^[[:alpha:]]\\pL*\\z' }, ['Aé'], ['a\n', '1']],
  ['an unanchored pattern', { ...string, pattern: 'b+' }, ['abc'], ['ac']],
  ['a pattern that would backtrack', { ...string, pattern: '^(a+)+$' }, ['aa'], [`${'a'.repeat(100)}!`]],
  ['required fields', object({ a: string }, { required: ['a'] }), [{ a: '' }], [{}, { a: null }]],
  [
    'a required field with a default',
    object({ a: { ...string, default: 'x' } }, { required: ['a'] }),
    [{}, { a: null }],
    [{ a: 1 }],
  ],
  ['a required nullable field', object({ a: { ...string, nullable: true } }, { required: ['a'] }), [{ a: null }], [{}]],
  [
    'unknown fields',
    object({ a: object({}) }),
    [{ a: {} }],
    [{ b: 1 }, { b: null }, { a: { constructor: 1 } }, { kind: 'x' }],
  ],
  ['an open object', object({ a: object({}) }, OPEN), [{ b: { c: 1 } }], [{ a: { c: 1 } }, 'x']],
  ['anything', OPEN, [1, 'x', [{ a: 1 }], { a: null }], []],
  ['an open list', list({ type: 'object' }, OPEN), [[{ a: 1 }]], [[1]]],
  [
    'a map',
    { type: 'object', additionalProperties: integer, maxProperties: 1 },
    [{ a: 1 }, { a: 1, b: null }],
    [{ a: 'x' }, { a: 1, b: 2 }],
  ],
  ['a map of anything', { type: 'object', additionalProperties: true }, [{ a: 1, b: [2] }], [{ a: { b: 1 } }]],
  ['a list', list(string, { minItems: 1, maxItems: 2 }), [['a', 'a']], [[], [null], [1], ['a', 'b', 'c'], 'a']],
  ['a list with a default item', list({ ...string, default: 'x' }), [[null]], [[1]]],
  ['a set', list(string, { 'x-kubernetes-list-type': 'set' }), [['a', 'b']], [['a', 'b', 'a']]],
  [
    'a keyed list',
    list(object({ port: integer, protocol: { ...string, default: 'TCP' } }, { required: ['port'] }), {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['port', 'protocol'],
    }),
    [[{ port: 1 }, { port: 1, protocol: 'UDP' }]],
    [[{ port: 1 }, { port: 1, protocol: 'TCP' }]],
  ],
  [
    'oneOf',
    object({ a: string, b: string }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    [{ a: '' }, { a: '', b: null }],
    [{}, { a: '', b: '' }],
  ],
  ['anyOf', { ...string, anyOf: [{ format: 'ipv4' }, { format: 'ipv6' }] }, ['10.0.0.1', '::1'], ['x']],
  ['allOf and not', { ...integer, allOf: [{ minimum: 1 }], not: { enum: [3] } }, [1], [0, 3]],
  [
    'an embedded resource',
    { type: 'object', 'x-kubernetes-embedded-resource': true, ...OPEN },
    [
      { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', creationTimestamp: null } },
      { apiVersion: 'v1', kind: 'Pod' },
    ],
    [
      { kind: 'Pod' },
      { apiVersion: 'v1', kind: 'Pod', metadata: { nam: 'a' } },
      { apiVersion: 'v1', kind: 'Pod', metadata: { labels: { a: 'b c' } } },
    ],
  ],
  format('date', ['2024-02-29'], ['2023-02-29', '2024-2-1', '']),
  format(
    'date-time',
    ['2024-01-31T12:00:00Z', '2024-01-31t12:00:00.5+01:00', ['x']],
    ['2024-01-31', '2024-01-31T24:00:00Z', '2024-01-31T12:00:00', 1],
  ),
  format('duration', ['1h30m', '0', '3 days', '1.5s', '2w'], ['5', 'soon', '1y', '']),
  format('byte', ['aGk=', 'aGVsbG8h'], ['aGk', 'a b=', '']),
  format('uri', ['https://example.com/a?b', '/path', 'urn:x'], ['example.com', '']),
  format('email', ['a@example.com', 'A <a@b>'], ['a', 'a@']),
  format('hostname', ['example.com', 'localhost', 'Bücher.example'], ['a_b', '-a', 'a..b', '']),
  format('ipv4', ['10.0.0.1', '010.0.0.1', '::ffff:10.0.0.1'], ['10.0.0.256', '::1', '10.0.0']),
  format('ipv6', ['2001:db8::1', '::'], ['10.0.0.1', '1::2::3', 'fe80::1%eth0']),
  format('cidr', ['10.0.0.1/8', '::/0'], ['10.0.0.0/33', '10.0.0.0']),
  format('mac', ['00:11:22:aa:BB:cc', '0011.2233.4455'], ['00:11:22', 'x']),
  format('uuid', [UUID, UUID.replaceAll('-', '').toUpperCase()], [UUID.slice(1)]),
  format('uuid4', [UUID], [UUID.replace('42d3', '12d3')]),
  format('hexcolor', ['#fff', 'A0B1C2'], ['#ffff']),
  format('k8s-short-name', ['Not Enforced'], []),
  format('made-up', ['anything'], [1]),
];

export const definition = (kind, schema, version = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.example.com` },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: schema }, ...version }],
  },
});

export const resource = (kind, fields) => ({ apiVersion: 'example.com/v1', kind, metadata: { name: 'a' }, ...fields });

const FIELDS = definition(
  'Field',
  object(Object.fromEntries(SCHEMAS.map(([, schema], index) => [`f${index}`, schema]))),
);
const WHOLE = definition(
  'Whole',
  object(
    {
      metadata: object({ name: { ...string, maxLength: 8 } }),
      spec: object({ replicas: integer }),
      status: object({ phase: { ...string, enum: ['Ready'] } }),
    },
    { required: ['spec'] },
  ),
  {
    subresources: { status: {}, scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } },
  },
);
WHOLE.spec.versions.push({ ...WHOLE.spec.versions[0], name: 'v1beta1', served: false, storage: false });

export const DEFINITIONS = [FIELDS, WHOLE];

const whole = (name, fields, isTaken) => ({ name, object: resource('Whole', { spec: {}, ...fields }), isTaken });

export const CASES = [
  ...SCHEMAS.flatMap(([name, , taken, refused], index) =>
    [...taken, ...refused].map((value, position) => ({
      name: `${name}: ${JSON.stringify(value).slice(0, 70)}`,
      object: resource('Field', { [`f${index}`]: value }),
      isTaken: position < taken.length,
    })),
  ),
  whole('a missing spec', { spec: undefined }, false),
  whole('an unknown field at the top', { extra: 1 }, false),
  whole('a bad status, which is not stored', { status: { phase: 'Odd' } }, true),
  whole('an unknown field of the status', { status: { odd: 1 } }, false),
  whole('a name that the schema finds too long', { metadata: { name: 'abcdefghi' } }, false),
  whole('a generated name that fits', { metadata: { generateName: 'ab-' } }, true),
  whole('a name that no custom resource may have', { metadata: { name: 'A_b' } }, false),
  whole('no name', { metadata: {} }, false),
  whole('a bad label', { metadata: { name: 'a', labels: { a: 'b c' } } }, false),
  whole('a bare finalizer', { metadata: { name: 'a', finalizers: ['keep'] } }, true),
  whole('unknown metadata', { metadata: { name: 'a', label: {} } }, false),
  whole('negative replicas', { spec: { replicas: -1 } }, false),
  whole('a version that is not served', { apiVersion: 'example.com/v1beta1' }, false),
  whole('a version that does not exist', { apiVersion: 'example.com/v2' }, false),
];
