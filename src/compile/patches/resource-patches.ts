import { decode } from '../../kube/decode.js';
import { isEqual, type Json } from '../../kube/json.js';
import { nameOf } from '../../kube/object.js';
import { PatchError } from '../../patch/change.js';
import { deletesObject } from '../../patch/strategic-merge.js';
import type { TemplateWorld } from '../../template/template.js';
import { draftsIn, type Member } from '../assemble.js';
import type { Draft } from '../draft.js';
import type { Findings } from '../findings.js';
import { type Outline, partOf } from '../provenance/outline.js';
import { describeSource, locationOf, type Source } from '../provenance/source.js';
import { helpFor } from '../provision/manifests.js';
import type { Provisioned } from '../provision/provision.js';
import { type Consumer, placeOf } from '../provision/resources.js';
import { inStep, renderList } from '../provision/run.js';
import { patchData } from '../provision/template-data.js';
import { uidOf } from '../workload.js';
import { aimed, applyPatch } from './apply-patch.js';
import { Conflicts } from './conflicts.js';
import { ObjectIndex } from './object-index.js';
import { type Patch, parsePatches, within } from './patch.js';
import { checkSelections, selectionsIn } from './selections.js';

/** Applies each workload's resources' patches, in order of name, and gives the objects that are left. */
export function applyResourcePatches(
  members: readonly Member[],
  resources: ReadonlyMap<string, Provisioned>,
  world: TemplateWorld,
  findings: Findings,
): Draft[] {
  const drafts = draftsIn(members);
  if (![...resources.values()].some(({ patches }) => patches)) return drafts;
  const selections = selectionsIn(members);
  const patcher = new Patcher(drafts, world, findings);
  for (const { draft, isMain, owner: workload } of members) {
    if (!isMain || !workload) continue;
    // A workload may ask for one resource under two names.
    for (const [uid, request] of new Map(workload.resources.map((each) => [uidOf(workload.name, each), each]))) {
      const resource = resources.get(uid);
      if (resource) findings.attempt(() => patcher.applyAll(resource, { workload, request }, draft));
    }
  }
  const left = drafts.filter((draft) => patcher.index.has(draft));
  for (const draft of left) if (patcher.patched.has(draft)) checkFields(draft, 'error', findings);
  findings.throwIfErrors();
  checkSelections(selections, left, findings);
  return left;
}

/** Reports each unknown or mistyped field at whoever wrote it. */
export function checkFields(draft: Draft, severity: 'error' | 'warning', findings: Findings): void {
  for (const fault of decode(draft.object)?.faults ?? []) {
    const source = draft.sourceOf(fault.path);
    const message = `${describeSource(source)} leaves ${nameOf(draft.object)} invalid: ${fault.field} ${fault.message}`;
    findings.add({ rule: 'invalid-patch', severity, message, help: helpFor(fault), ...locationOf(source) });
  }
}

class Patcher {
  readonly index: ObjectIndex;
  readonly patched = new Set<Draft>();
  readonly #conflicts: Conflicts;

  constructor(
    drafts: readonly Draft[],
    private readonly world: TemplateWorld,
    private readonly findings: Findings,
  ) {
    this.index = new ObjectIndex(drafts);
    this.#conflicts = new Conflicts(findings);
  }

  /** The patches of one resource for one consumer, whose own object is `main`. */
  applyAll({ resource, provisioner, patches }: Provisioned, consumer: Consumer, main: Draft): void {
    if (!patches) return;
    const run = { provisioner, consumer, world: this.world, findings: this.findings };
    const data = patchData(patches.data, consumer.workload, main.object);
    const rendered = inStep('patches', run, () => renderList('patches', patches.step, data, run));
    const asked = [patches.data.Params.patches].flat();
    let own: Outline | undefined;
    for (const [index, entry] of rendered.value.entries()) {
      // A patch that came whole from the params, or from a built-in type, is changed in the Score file.
      const param = asked.findIndex((each) => isEqual(each, entry));
      let place = param < 0 ? undefined : placeOf(resource.source, ['params', 'patches', param]);
      if (provisioner.isBuiltIn) place ??= placeOf(consumer);
      if (!place) {
        own ??= rendered.outline();
        place = { file: provisioner.file, outline: partOf(own, [index]) };
      }
      const description = `patch ${index + 1} of resource "${consumer.request.name}"`;
      const by = { description, file: place.file, resource: resource.uid, provisioner: provisioner.uri };
      this.#applyEntry(entry, { kind: 'patch', ...by }, place.outline, main);
    }
  }

  #applyEntry(entry: Json, source: Source, outline: Outline, main: Draft): void {
    try {
      for (const patch of parsePatches(entry)) {
        const lines = partOf(outline, patch.at);
        within(patch.at, () => {
          for (const draft of this.#targetsOf(patch, main)) this.#apply(patch, draft, { ...source, line: lines[0] });
        });
      }
    } catch (error) {
      if (!(error instanceof PatchError)) throw error;
      const message = `${source.description} (${source.provisioner}) failed for ${nameOf(main.object)}: ${error.message}`;
      const place = { file: source.file, line: partOf(outline, error.at)[0] };
      this.findings.error({ rule: 'invalid-patch', message, help: error.help, ...place });
    }
  }

  #targetsOf({ target }: Patch, main: Draft): Draft[] {
    if (typeof target === 'string') {
      if (this.index.has(main)) return [main];
      throw new PatchError('an earlier patch has deleted the workload');
    }
    const found = this.index.find(target);
    if (found.length || target.optional) return found;
    const help = 'Check the target, or add "optional: true" if it may be absent.';
    throw new PatchError(`no object matches its target (${target.description})`, { help });
  }

  #apply(patch: Patch, draft: Draft, source: Source): void {
    if ('merge' in patch && patch.target !== 'pod' && deletesObject(patch.merge)) {
      this.index.delete(draft);
      return;
    }
    const changes = applyPatch(draft.object, patch);
    for (const change of changes) {
      this.#conflicts.check(draft, change, source);
      draft.record(change, source);
    }
    if ('operation' in patch && patch.operation.op === 'remove') {
      this.#conflicts.noteRemoval(draft, aimed(patch.operation, patch.target, draft.object).path, source);
    }
    if (changes.some(({ path }) => path[0] !== 'spec')) this.index.refresh(draft);
    this.patched.add(draft);
  }
}
