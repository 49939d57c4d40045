import { createPrivateKey, X509Certificate } from 'node:crypto';
import { compareSync } from 'bcryptjs';
import { expect, it } from 'vitest';
import { failure, render } from './render.js';

it.each([
  ['randAlphaNum 200', /^[A-Za-z\d]{200}$/],
  ['randNumeric 200', /^\d{200}$/],
  ['randAscii 200', /^[ -~]{200}$/],
  ['randBytes 4', /^[\w+/]{6}==$/],
  ['randInt -2 0', /^-[12]$/],
  ['shuffle "aab"', /^(aab|aba|baa)$/],
  ['derivePassword 1 "pin" "a" "b" "c"', /^\d{4}$/],
  ['encryptAES "k" "é" | decryptAES "k"', /^é$/],
])('%s gives the right shape', (action, shape) => expect(render(`{{ ${action} }}`)).toMatch(shape));

it('hashes a password for htpasswd', () => {
  const [user, hash] = render('{{ htpasswd "ann" "pass" }}').split(':');
  expect([user, hash.slice(0, 7), compareSync('pass', hash)]).toEqual(['ann', '$2a$10$', true]);
});

it.each([
  ['ecdsa', 'EC PRIVATE KEY', 'ec'],
  ['ed25519', 'PRIVATE KEY', 'ed25519'],
  ['dsa', 'DSA PRIVATE KEY', 'dsa'],
])('makes a %s key that OpenSSL reads', (kind, label, type) => {
  const key = render(`{{ genPrivateKey "${kind}" }}`);
  expect(key).toContain(`-----BEGIN ${label}-----\n`);
  expect(createPrivateKey(key).asymmetricKeyType).toBe(type);
});

it.each([
  'genCA "root" 9000',
  'genCAWithKey "root" 9000 (genPrivateKey "ecdsa")',
  'genCAWithKey "root" 9000 (genPrivateKey "ed25519")',
])('signs a certificate with %s', (makeAuthority) => {
  const text = `{{ $made := ${makeAuthority} }}{{ $ca := buildCustomCert (b64enc $made.Cert) (b64enc $made.Key) }}
      {{ list $ca (genSignedCert "wéb" (list "10.0.0.1" "fd00::1") (list "web.test") 30 $ca) | toJson }}`;
  const pairs = JSON.parse(render(text));
  const [authority, leaf] = pairs.map(({ Cert }) => new X509Certificate(Cert));
  expect(authority).toMatchObject({ ca: true, subject: 'CN=root', validTo: 'Feb  4 12:00:00 2055 GMT' });
  expect(leaf).toMatchObject({
    ca: false,
    subject: 'CN=wéb',
    validTo: 'Jul 15 12:00:00 2030 GMT',
    subjectAltName: 'DNS:web.test, IP Address:10.0.0.1, IP Address:FD00:0:0:0:0:0:0:1',
  });
  expect(leaf.checkIssued(authority)).toBe(true);
  expect(leaf.verify(authority.publicKey)).toBe(true);
  expect(leaf.checkPrivateKey(createPrivateKey(pairs[1].Key))).toBe(true);
});

it.each([
  ['genSelfSignedCertWithKey "a" (list "10.0.0.256") nil 1 (genPrivateKey "ecdsa")', 'not an IP address'],
  ['genCAWithKey "a" 1 "text"', 'private key'],
  ['genSignedCertWithKey "a" nil nil 1 (dict) (genPrivateKey "ecdsa")', 'must come from genCA'],
  ['bcrypt (repeat 73 "x")', 'at most 72 bytes'],
  ['decryptAES "k" "YQ=="', 'password is wrong'],
])('refuses %s', (action, reason) => expect(failure(`{{ ${action} }}`).reason).toContain(reason));
