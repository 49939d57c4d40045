import { MASK } from '../compile/provenance/provenance.js';
import { isObject, type Json, type JsonObject, setOwn } from '../kube/json.js';
import type { KubeObject } from '../kube/object.js';

/** A shorter secret is hidden only where it is the whole value: inside other text it would match by chance. */
const SHORTEST_SOUGHT = 8;
const SECRET_NAME =
  /passw(or)?d|passphrase|(secret|token|credentials?|(api|access|private|secret)[_-]?key|(^|_)(pass|pwd))$/i;
/** Secrets often carry these beside the password, and hiding them everywhere would hide names and images. */
const PUBLIC_KEY = /(host|port|user|name|database|db|type|namespace)$/i;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,256}:)(?!\$\()[^\s/@]{1,1024}(?=@)/g;

/** Hides the values of Secrets, every copy of them in other objects, and the further values that it is told of. */
export class Masker {
  readonly #values = new Set<string>();
  /** Text is searched once for all secrets, by their first characters. */
  readonly #lengthsByStart = new Map<string, Set<number>>();

  constructor(objects: Iterable<KubeObject>, secrets: Iterable<string> = []) {
    for (const secret of secrets) this.#learn(secret);
    for (const object of objects) for (const secret of valuesOfSecret(object)) this.#learn(secret);
  }

  object(object: KubeObject): KubeObject {
    const masked = this.value(object) as KubeObject;
    if (object.kind === 'Secret') {
      for (const key of ['data', 'stringData']) if (object[key]) masked[key] = mapValues(object[key], () => MASK);
      const { annotations } = masked.metadata;
      if (annotations?.[LAST_APPLIED]) annotations[LAST_APPLIED] = MASK;
    } else if (object.binaryData) {
      masked.binaryData = mapValues(object.binaryData, (value) =>
        this.#hidesIn(decoded(value)) ? MASK : this.value(value),
      );
    }
    return masked;
  }

  value(value: Json): Json {
    if (typeof value === 'string') return this.text(value);
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (!isObject(value)) return value;
    const masked = mapValues(value, (child) => this.value(child));
    return isSecretVariable(value) ? { ...(masked as JsonObject), value: MASK } : masked;
  }

  text(text: string): string {
    if (this.#values.has(text)) return MASK;
    let masked = '';
    let copiedTo = 0;
    for (let at = 0; this.#values.size && at + SHORTEST_SOUGHT <= text.length; at++) {
      for (const length of this.#lengthsByStart.get(text.slice(at, at + SHORTEST_SOUGHT)) ?? []) {
        if (at + length <= copiedTo || !this.#values.has(text.slice(at, at + length))) continue;
        if (at >= copiedTo) masked += text.slice(copiedTo, at) + MASK;
        copiedTo = at + length;
      }
    }
    return (masked + text.slice(copiedTo)).replace(URL_PASSWORD, MASK);
  }

  #hidesIn(text: string): boolean {
    return this.text(text) !== text;
  }

  #learn(secret: string): void {
    if (secret) this.#values.add(secret);
    if (secret.length < SHORTEST_SOUGHT) return;
    const start = secret.slice(0, SHORTEST_SOUGHT);
    this.#lengthsByStart.set(start, (this.#lengthsByStart.get(start) ?? new Set<number>()).add(secret.length));
  }
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

function* valuesOfSecret({ kind, data, stringData }: KubeObject): Generator<string> {
  if (kind !== 'Secret') return;
  for (const map of [data, stringData].filter(isObject)) {
    for (const [key, value] of Object.entries(map)) {
      const plain = map === data ? decoded(value) : `${value ?? ''}`;
      if (!SECRET_NAME.test(key) && (PUBLIC_KEY.test(key) || plain.length < SHORTEST_SOUGHT)) continue;
      yield* [plain, plain.trim(), Buffer.from(plain).toString('base64')];
    }
  }
}

/** `$(NAME)` only refers to another variable. */
function isSecretVariable({ name, value }: JsonObject): boolean {
  return (
    typeof name === 'string' && typeof value === 'string' && SECRET_NAME.test(name) && !/^(\$\(\w+\))?$/.test(value)
  );
}

const decoded = (value: Json | undefined): string => Buffer.from(`${value ?? ''}`, 'base64').toString();

function mapValues(map: Json, change: (value: Json) => Json): Json {
  if (!isObject(map)) return change(map);
  const changed: JsonObject = {};
  for (const [key, value] of Object.entries(map)) if (value !== undefined) setOwn(changed, key, change(value));
  return changed;
}
