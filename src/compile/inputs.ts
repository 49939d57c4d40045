import { getOwn, type JsonObject } from '../kube/json.js';
import type { TemplateWorld } from '../template/template.js';
import type { YamlDocument } from '../yaml/read.js';
import type { ProjectState } from './state.js';

export interface SourceText {
  /** As the user spelt it: findings show it, and a file's `source` is relative to it. */
  file: string;
  text: string;
  /** Packaged with podwright, so that its lines are not the user's to edit. */
  isBuiltIn?: boolean;
}

/** Changes to a Score workload before it is validated. They need exactly one source. */
export interface Overrides {
  file?: SourceText;
  /** `PATH=VALUE`, applied in order. */
  properties?: readonly string[];
  /** Replaces `image: .`. */
  image?: string;
}

/** What `podwright.yaml` says. */
export interface Settings {
  labels?: Readonly<Record<string, string>>;
  annotations?: Readonly<Record<string, string>>;
  namespace?: string;
  seldon?: JsonObject;
  /** Where the keys above were written. */
  document?: YamlDocument;
}

export interface CompileInput {
  /** Score files and SeldonDeployments. Workloads from earlier runs are compiled with them. */
  sources: readonly SourceText[];
  /** In order of precedence: the first provisioner that matches a resource is used. */
  provisionerFiles: readonly SourceText[];
  /** Never changed. */
  state: ProjectState;
  overrides?: Overrides;
  settings?: Settings;
  /** Beats the namespace in the settings. */
  namespace?: string;
  generateNamespace?: boolean;
  /** `KIND/NAME/dotted.path=value`, applied last. */
  patchManifests?: readonly string[];
  /** How the output will be written. It decides one quirk: see `leading-breaks.ts`. */
  format?: 'yaml' | 'kyaml';
}

/** One run of a `cmd://` provisioner's program. */
export interface ProgramCall {
  uri: string;
  args: readonly string[];
  stdin: string;
  /** To be added to the environment. */
  env: Readonly<Record<string, string>>;
}

/** All that compiling needs from outside. What a member throws becomes an error at the line that caused the call. */
export interface World extends Pick<TemplateWorld, 'now' | 'timeZone' | 'lookupHost'> {
  readFile(path: string): Uint8Array;
  /** Gives the program's stdout. */
  runProgram(call: ProgramCall): Promise<string>;
  env: Readonly<Record<string, string | undefined>>;
}

export function templateWorldOf(world: World): TemplateWorld {
  return {
    now: world.now,
    lookupHost: world.lookupHost,
    env: (name) => getOwn(world.env, name),
    // Finding the local zone is slow, and few templates ask for it.
    get timeZone() {
      return world.timeZone;
    },
  };
}
