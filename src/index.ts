export { InputError, OperationError } from './findings/errors.js';
export type { Finding, Location, ObjectReference, Severity } from './findings/finding.js';
export type { Json, JsonObject } from './kube/json.js';
export type { KubeObject } from './kube/object.js';
