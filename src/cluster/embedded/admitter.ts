import { type Admission, type AdmitOptions, admit } from '../../admission/admit.js';
import type { Pod, PodTemplateSpec } from '../../kube/generated/types.js';
import type { KubeObject } from '../../kube/object.js';
import { entryOf } from './memo.js';

export type ServerOptions = Pick<AdmitOptions, 'kubernetesVersion' | 'featureGates'>;

/** Admission that remembers its answers, since each run of a rehearsal asks the same questions. */
export class Admitter {
  readonly #options: ServerOptions;
  readonly #created = new WeakMap<KubeObject, Admission>();
  readonly #updated = new WeakMap<KubeObject, WeakMap<object, Admission>>();
  readonly #pods = new WeakMap<PodTemplateSpec, Admission<Pod>>();

  constructor({ kubernetesVersion, featureGates }: ServerOptions = {}) {
    this.#options = { kubernetesVersion, featureGates };
  }

  create<Stored extends KubeObject>(object: Stored): Admission<Stored> {
    return entryOf(this.#created, object, () => admit(object, this.#options)) as Admission<Stored>;
  }

  /** `origin` stands for `previous`, which is a new object in every run: the same origin must mean the same spec. */
  update(object: KubeObject, previous: KubeObject, origin: object): Admission {
    const byOrigin = entryOf(this.#updated, object, () => new WeakMap<object, Admission>());
    return entryOf(byOrigin, origin, () => admit(object, { ...this.#options, previous }));
  }

  /** One pod stands for all that are made from the template. */
  podFrom(template: PodTemplateSpec, namespace: string | undefined): Admission<Pod> {
    return entryOf(this.#pods, template, ({ metadata: { labels, annotations } = {}, spec }) => {
      const pod: Pod = {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'pod', namespace, labels, annotations },
        spec,
      };
      return admit(pod, this.#options);
    });
  }
}
