import { didYouMean, listInWords } from '../../findings/wording.js';
import { annotatedGrades, GRADES } from '../grades.js';
import type { Rule } from '../rule.js';

/** Is given the names of the rules, since it is one of them. */
export const unknownRule = (ruleNames: () => readonly string[]): Rule => ({
  name: 'unknown-rule',
  severity: 'warning',
  summary: 'An annotation names a rule or a grade that does not exist.',
  details: 'The annotations are `podwright/ignore` and `podwright/rules`: see [check](check.md#silencing-a-rule).',
  example: `
  apiVersion: v1
  kind: Service
  metadata:
    name: legacy
    annotations:
<     podwright/ignore: service-select-nothing
>     podwright/ignore: service-selects-nothing
  spec:
    ports: [{port: 80}]`,
  *check(objects) {
    for (const object of objects.all) {
      for (const { rule, grade, path } of annotatedGrades(object)) {
        if (!ruleNames().includes(rule)) {
          yield { object, path, message: `there is no rule "${rule}"`, help: didYouMean(rule, ruleNames()) };
        } else if (!GRADES.some((known) => known === grade)) {
          const help = `Write ${rule}= and one of ${listInWords(GRADES, 'or')}.`;
          yield { object, path, message: `"${grade}" is not a grade`, help };
        }
      }
    }
  },
});
