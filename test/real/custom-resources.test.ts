import { expect, test, vi } from 'vitest';
import { CASES, DEFINITIONS } from '../check/custom-resources.js';
import { useApiServer } from '../support/kubernetes.js';

const server = useApiServer();

test('the real server gives the verdicts that the offline tests of custom resources expect', async () => {
  const collectionOf = ({ apiVersion, kind }) => `/apis/${apiVersion}/namespaces/default/${kind.toLowerCase()}s`;
  for (const definition of DEFINITIONS) {
    expect(await server.create(definition, { store: true })).toMatchObject({ status: 201 });
    const collection = collectionOf({ apiVersion: 'example.com/v1', kind: definition.spec.names.kind });
    await vi.waitUntil(async () => (await server.send('GET', collection)).status === 200, {
      timeout: 60_000,
      interval: 200,
    });
  }
  const disagreements = [];
  for (const { name, object, isTaken } of CASES) {
    const { status, body } = await server.send(
      'POST',
      `${collectionOf(object)}?dryRun=All&fieldValidation=Strict`,
      JSON.stringify(object),
    );
    if ((status === 201) !== isTaken) disagreements.push(`${name}: ${status} ${body.slice(0, 300)}`);
  }
  expect(disagreements).toEqual([]);
});
