import type { Command } from 'commander';
import { InputError, OperationError } from '../../findings/errors.js';
import { examples } from '../command.js';
import { SCORE_K8S_RELEASE } from '../score-k8s-release.js';

const CONSTRAINT = /^(>=|>|=)?v?(\d+(?:\.\d+){0,2})$/;

export function define(command: Command): void {
  command
    .description(`fail unless the score-k8s release that podwright matches (${SCORE_K8S_RELEASE}) meets a constraint`)
    .argument('<CONSTRAINT>', '=VERSION, >VERSION or >=VERSION')
    .addHelpText('after', examples("podwright check-version '>=0.5'", `podwright check-version =v${SCORE_K8S_RELEASE}`))
    .action(checkVersion);
}

function checkVersion(constraint: string): void {
  const [, operator = '=', wanted] = CONSTRAINT.exec(constraint) ?? [];
  if (!wanted) {
    throw new OperationError(`"${constraint}" is not a version constraint`, { help: 'Write =1.2.3, >1.2 or >=1.2.3.' });
  }
  const order = compareVersions(SCORE_K8S_RELEASE, wanted);
  if ((order === 0 && operator.includes('=')) || (order > 0 && operator.includes('>'))) return;
  throw InputError.of({
    rule: 'version-mismatch',
    message: `podwright matches score-k8s ${SCORE_K8S_RELEASE}, which does not meet ${constraint}`,
  });
}

/** A missing part counts as 0. */
function compareVersions(left: string, right: string): number {
  const part = (version: string, index: number): number => Number(version.split('.')[index] ?? 0);
  return [0, 1, 2].map((index) => part(left, index) - part(right, index)).find(Boolean) ?? 0;
}
