import { getOwn, type Path } from '../kube/json.js';
import type { KubeObject } from '../kube/object.js';
import { podTemplateOf, podTemplatePath } from '../kube/pod-template.js';
import type { CheckOptions, Grade } from './options.js';

export const GRADES: readonly Grade[] = ['off', 'note', 'warning', 'error'];

/** `rule, rule`. */
const IGNORE_ANNOTATION = 'podwright/ignore';
/** `rule=note, rule=error`. */
const RULES_ANNOTATION = 'podwright/rules';

export interface AnnotatedGrade {
  rule: string;
  grade: string;
  path: Path;
}

/** The grade that the user gave a rule: on the object, failing that in the settings. */
export function gradeOf(rule: string, object: KubeObject, settings: CheckOptions['rules']): Grade | undefined {
  const annotated = annotatedGrades(object).find((each) => each.rule === rule)?.grade;
  return GRADES.find((grade) => grade === annotated) ?? getOwn(settings, rule);
}

/** The pod template counts too, since that is where a Score file's annotations end up. */
export function annotatedGrades(object: KubeObject): AnnotatedGrade[] {
  const own = gradesIn(object.metadata.annotations, []);
  const templatePath = podTemplatePath(object);
  if (!templatePath?.length) return own;
  return own.concat(gradesIn(podTemplateOf(object)?.metadata?.annotations, templatePath));
}

function gradesIn(annotations: Record<string, string> | undefined, root: Path): AnnotatedGrade[] {
  if (!annotations?.[IGNORE_ANNOTATION] && !annotations?.[RULES_ANNOTATION]) return [];
  return [IGNORE_ANNOTATION, RULES_ANNOTATION].flatMap((key) =>
    (annotations[key] ?? '')
      .split(',')
      .filter((term) => term.trim())
      .map((term) => {
        const [rule = '', grade = ''] = key === IGNORE_ANNOTATION ? [term, 'off'] : term.split('=');
        return { rule: rule.trim(), grade: grade.trim(), path: [...root, 'metadata', 'annotations', key] };
      }),
  );
}
