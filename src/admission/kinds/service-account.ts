import type { ServiceAccount } from '../../kube/generated/types.js';
import type { KindRules } from '../kind-rules.js';

export const serviceAccount: KindRules<ServiceAccount> = {
  prepare({ value: account }) {
    account.secrets &&= account.secrets.map(({ name }) => ({ name }));
  },
};
