import { InputError } from '../../../findings/errors.js';
import type { Location } from '../../../findings/finding.js';
import { type JsonObject, type Path, setOwn, sortedEntries, valueAt } from '../../../kube/json.js';
import { readYaml, type YamlDocument } from '../../../yaml/read.js';
import type { Findings } from '../../findings.js';
import validateScore from '../../generated/score-validator.js';
import { InputDocument } from '../../input-document.js';
import type { Source } from '../../provenance/source.js';
import { schemaFindings, typeInWords } from '../../schema-findings.js';
import type { ScoreSpec } from '../../score/spec.js';
import type { Places } from '../../state.js';
import type { ResourceRequest } from '../../workload.js';

/** Holds, as YAML or JSON text, what `resources` holds in a Score file. */
export const RESOURCES_ANNOTATION = 'podwright/resources';

const RULE = 'invalid-resources';
/** The rest of a Score file, so that Score's schema can judge the resources. */
const SCORE_FRAME = { apiVersion: 'score.dev/v1b1', metadata: { name: 'any' }, containers: { any: { image: '.' } } };

/** A document in which a path may go on into the text of a resources annotation. */
export class DocumentWithResources extends InputDocument {
  readonly #texts = new Map<string, YamlDocument>();

  constructor(private readonly outer: InputDocument) {
    super(outer.value, { source: outer.sourceAt([]) }, outer.places);
  }

  /** The requests in the annotation of the map at `holder`. */
  requestsAt(holder: Path, findings: Findings): ResourceRequest[] {
    const path = [...holder, 'annotations', RESOURCES_ANNOTATION];
    const yaml = findings.attempt(() => this.#parse(path));
    if (!yaml) return [];
    this.#texts.set(path.join('.'), yaml);
    const value: JsonObject = { ...SCORE_FRAME, resources: yaml.value };
    const locate = (at: Path, part?: 'key' | 'value') => this.locate([...path, ...at.slice(1)], part);
    const faults = schemaFindings(validateScore, { value, locate }, RULE);
    for (const fault of faults) findings.add({ ...fault, message: `in ${RESOURCES_ANNOTATION}, ${fault.message}` });
    const requests = faults.length ? [] : sortedEntries((value as ScoreSpec).resources);
    return requests.map(([name, request]) => ({ ...request, name, path: [...path, name] }));
  }

  override sourceAt(path: Path): Source {
    const { line, column = 1 } = this.#inside(path, 'key') ?? {};
    const source = this.outer.sourceAt(path);
    if (line === undefined) return source;
    setOwn<Places[string]>(this.places, path.join('.'), [line, column]);
    return { ...source, line, column };
  }

  override locate(path: Path, part: 'key' | 'value' | { text: string } = 'value'): Location {
    return this.#inside(path, part === 'key' ? part : 'value') ?? this.outer.locate(path, part);
  }

  #parse(path: Path): YamlDocument | undefined {
    const text = valueAt(this.value, path) ?? '';
    const refusal = (message: string, help?: string, place?: Location) =>
      InputError.of({
        rule: RULE,
        message: `${RESOURCES_ANNOTATION} ${message}`,
        help,
        ...(place ?? this.locate(path)),
      });
    if (typeof text !== 'string') {
      throw refusal(`must be text, but is ${typeInWords(text)}`, `Write "${RESOURCES_ANNOTATION}: |" above it.`);
    }
    let documents: YamlDocument[];
    try {
      documents = readYaml(text, { dialect: 'score' });
    } catch (error) {
      const [fault] = error instanceof InputError ? error.findings : [];
      throw fault ? refusal(`is not valid YAML: ${fault.message}`, fault.help, this.#inFile(path, fault)) : error;
    }
    if (documents.length > 1) throw refusal('holds more than one document', 'Remove the "---" between them.');
    return documents[0];
  }

  #inside(path: Path, part: 'key' | 'value'): Location | undefined {
    const depth = path.indexOf(RESOURCES_ANNOTATION) + 1;
    const annotation = path.slice(0, depth);
    const yaml = depth < path.length && this.#texts.get(annotation.join('.'));
    return yaml ? this.#inFile(annotation, yaml.locate(path.slice(depth), part)) : undefined;
  }

  /** Only a block, which starts below its key, keeps its lines in the file. */
  #inFile(annotation: Path, { line = 1, column = 1, length }: Location): Location | undefined {
    const lines = String(valueAt(this.value, annotation)).split('\n');
    const index = lines.findIndex((each) => each.trim());
    const { file, line: first = 0, column: indent = 1 } = this.outer.locate(annotation, { text: lines[index] ?? '' });
    const isBlock = first > (this.outer.locate(annotation, 'key').line ?? 0) && lines.length > 1;
    return isBlock ? { file, line: first - index + line - 1, column: indent + column - 1, length } : undefined;
  }
}
