import type { FrontEnd } from './workload.js';

/** The formats that `generate` reads beside Score. Each loads its code when it meets its first document. */
export const FRONT_ENDS: readonly FrontEnd[] = [
  {
    source: { kind: 'seldon', description: 'SeldonDeployment' },
    accepts: ({ kind }) => kind === 'SeldonDeployment',
    workloadsOf: async (...input) => (await import('./seldon/seldon-workloads.js')).seldonWorkloads(...input),
  },
];
