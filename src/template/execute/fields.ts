import { refuse } from '../error.js';
import type { TemplateFunction } from '../functions/signature.js';
import { entriesOf, lookUp, type Opaque, Struct, typeOf, type Value } from '../values.js';

/** A missing key is no value, and so is any field of that. A stored nil has no fields. */
export function readField(subject: Value, name: string): Value {
  if (subject === undefined) return undefined;
  if (subject instanceof Struct) {
    return Object.hasOwn(subject.fields, name) ? subject.fields[name] : noSuchField(subject, name, subject.fields);
  }
  const entries = entriesOf(subject);
  if (entries) return lookUp(entries, name);
  return refuse(`cannot read field "${name}" of ${subject === null ? 'nil' : `a value of type ${typeOf(subject)}`}`);
}

export function methodOf(subject: Opaque, name: string): TemplateFunction {
  const methods = subject.methods();
  return (Object.hasOwn(methods, name) ? methods[name] : undefined) ?? noSuchField(subject, name, methods);
}

function noSuchField(subject: Value, name: string, members: object): never {
  return refuse(`${typeOf(subject)} has no field "${name}"`, { unknown: { name, known: Object.keys(members) } });
}
