import type { Scenario } from '../scenario.js';

export const deploy: Scenario<'deploy'> = {
  name: 'deploy',
  isDefault: ({ manifests }) => manifests.length > 0,
  acts: ({ manifests }) => [
    { running: [], applies: manifests, perform: async (cluster) => void (await cluster.apply(manifests)) },
  ],
};
