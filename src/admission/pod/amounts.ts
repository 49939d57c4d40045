import type { Container, PodSpec } from '../../kube/generated/types.js';
import { setOwn } from '../../kube/json.js';
import { isSidecar } from '../../kube/pod-demand.js';
import { formatQuantity, parseQuantity, type Quantity } from '../../kube/quantity.js';

export type Amounts = Record<string, string | number>;

const NANOS_PER_MILLI = 1_000_000n;

export const isHugePages = (resource: string): boolean => resource.startsWith('hugepages-');

export function roundUpToMillis(amounts: Amounts | undefined): void {
  for (const name in amounts) {
    const written = String(amounts[name]);
    // Decoding left each amount in its shortest form, so only these can be finer.
    const quantity = /[nu]$|e-/.test(written) && parseQuantity(written);
    if (!quantity) continue;
    const step = quantity.nanos < 0n ? 1n - NANOS_PER_MILLI : NANOS_PER_MILLI - 1n;
    const nanos = ((quantity.nanos + step) / NANOS_PER_MILLI) * NANOS_PER_MILLI;
    setOwn<string | number>(amounts, name, formatQuantity({ ...quantity, nanos }));
  }
}

/** The most that a pod's containers ask for at any one time. Sidecars run beside all that start after them. */
export function peakAmounts(spec: PodSpec, side: 'requests' | 'limits'): Map<string, Quantity> {
  const running = new Map<string, Quantity>();
  const peak = new Map<string, Quantity>();
  const start = ({ resources }: Container, keepsRunning: boolean): void => {
    for (const [name, written] of Object.entries(resources?.[side] ?? {})) {
      const quantity = parseQuantity(written);
      if (!quantity) continue;
      const total = { ...quantity, nanos: quantity.nanos + (running.get(name)?.nanos ?? 0n) };
      if (keepsRunning) running.set(name, total);
      if (total.nanos > (peak.get(name)?.nanos ?? -1n)) peak.set(name, total);
    }
  };
  for (const container of spec.initContainers ?? []) start(container, isSidecar(container));
  for (const container of spec.containers ?? []) start(container, true);
  return peak;
}
