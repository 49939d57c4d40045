import { formatLocation } from '../../findings/finding.js';
import { counted } from '../../findings/wording.js';
import { getOwn } from '../../kube/json.js';
import type { RehearsalFinding } from '../../rehearse/judge.js';
import type { Standing } from '../../rehearse/record.js';
import type { Row, Score } from '../../rehearse/scoreboard.js';
import { findingAsText, type TextOptions } from '../findings-text.js';
import { alignColumns, inertLine, type Palette } from '../terminal-text.js';
import {
  alone,
  type FindingGroup,
  groupsOf,
  legendOf,
  namerFor,
  objectOf,
  type RehearsalReport,
  scoreInWords,
  settingOf,
  summaryOf,
  worstFirst,
  zonesOf,
} from './report.js';

interface Options extends TextOptions {
  /** Leaves out no row and folds no finding. */
  isWhole: boolean;
}

const WIDTH = 100;
const MOST_ROWS = 25;
const MOST_ALIKE = 15;
const MOST_ZONES = 6;

export function rehearsalAsText(report: RehearsalReport, options: Options): string {
  const { palette, isWhole } = options;
  const all = report.scoreboard.rows();
  const rows = isWhole || all.length <= MOST_ROWS ? all : worstFirst(all).slice(0, MOST_ROWS);
  const omitted =
    rows.length < all.length ? `${more(all.length - rows.length, 'workload')}, none worse than these\n` : '';
  const legend = legendOf(rows, report.scoreboard.runs).map((line) => `${palette.dim(line)}\n`);
  return [
    `${wrapped(inertLine(settingOf(report)), 0)}.\n`,
    `${scoreTable(rows, report, palette)}${omitted}${legend.join('')}`,
    ...zoneTables(rows, report, palette),
    `${rehearsalFindingsAsText(report.findings, options)}${palette.bold(summaryOf(report))}\n`,
  ].join('\n');
}

export function rehearsalFindingsAsText(findings: readonly RehearsalFinding[], options: Options): string {
  const groups = options.isWhole ? findings.map(alone) : groupsOf(findings);
  return groups.map((group) => `${groupAsText(group, options)}\n`).join('');
}

function scoreTable(rows: readonly Row[], report: RehearsalReport, palette: Palette): string {
  const { scenarios, runs } = report.scoreboard;
  const nameOf = namerFor(report);
  const cellOf = (score: Score): string => {
    const paint = !score.trouble ? palette.green : score.trouble.mark === 'stuck' ? palette.red : palette.yellow;
    return paint(scoreInWords(score, runs));
  };
  return alignColumns([
    ['workload', 'pods', ...scenarios].map(palette.bold),
    ...rows.map(({ workload, pods, scores }) => [inertLine(nameOf(workload)), String(pods), ...scores.map(cellOf)]),
  ]);
}

/** One table if that fits the width, or else one for each scenario. */
function zoneTables(rows: readonly Row[], report: RehearsalReport, palette: Palette): string[] {
  const zones = zonesOf(report);
  if (zones.length < 2) return [];
  const nameOf = namerFor(report);
  const spreadOf = (standing: Standing): string => {
    const counts = zones.map((zone) => getOwn(standing.zones, zone) ?? 0);
    return zones.length > MOST_ZONES ? `${Math.min(...counts)}..${Math.max(...counts)}` : counts.join('/');
  };
  const tableOf = (scenarios: readonly string[], paint: (text: string) => string = String): string =>
    alignColumns([
      ['workload', ...scenarios].map((heading) => paint(heading)),
      ...rows.map(({ workload, scores }) => [
        inertLine(nameOf(workload)),
        ...scores
          .filter(({ scenario }) => scenarios.includes(scenario))
          .map(({ mostUneven }) => `${spreadOf(mostUneven.before)} -> ${spreadOf(mostUneven)}`),
      ]),
    ]);
  const { scenarios: all } = report.scoreboard;
  // The others begin where a deployment ends.
  const scenarios = all.length > 1 ? all.filter((scenario) => scenario !== 'deploy') : all;
  const fits = tableOf(scenarios)
    .split('\n')
    .every((line) => line.length <= WIDTH);
  const which = zones.length > MOST_ZONES ? 'the emptiest..fullest zone' : inertLine(zones.join('/'));
  const heading = wrapped(`Ready pods in ${which}, before and after, in the most uneven run:`, 0);
  return (fits ? [scenarios] : scenarios.map((scenario) => [scenario])).map(
    (columns, index) => `${index ? '' : `${heading}\n`}${tableOf(columns, palette.bold)}`,
  );
}

function groupAsText({ first, alike }: FindingGroup, options: Options): string {
  const { bold } = options.palette;
  const tag = ` [${first.rule}]`;
  const message = wrapped(first.message + tag, `${first.severity}: `.length, 4).slice(0, -tag.length);
  const help = first.help && wrapped(first.help, '  help: '.length, 4);
  const lines = [findingAsText({ ...first, message, help }, options)];
  if (first.replay?.command) lines.push(`  ${bold('replay')}: ${inertLine(first.replay.command)}\n`);
  if (alike.length) {
    const places = alike
      .slice(0, MOST_ALIKE)
      .map((each) => ['  ', objectOf(each), formatLocation(each)].map(inertLine));
    lines.push(`  ${bold('likewise')}:\n`, alignColumns(places));
    if (alike.length > MOST_ALIKE) lines.push(`    ${more(alike.length - MOST_ALIKE, 'finding')}\n`);
  }
  return lines.join('');
}

const more = (count: number, noun: string): string => `and ${counted(count, `more ${noun}`)} (-v shows all)`;

/** Turns spaces into line breaks, for a text that starts at `column` and whose further lines will be indented. */
function wrapped(text: string, column: number, indent = 0): string {
  // The last word stays with the one before it, so that a rule's tag never stands alone.
  const [first = '', ...words] = text.split(/ (?=\S* )/);
  let [lines, used] = [first, column + first.length];
  for (const word of words) {
    const fits = used + 1 + word.length < WIDTH;
    lines += (fits ? ' ' : '\n') + word;
    used = (fits ? used + 1 : indent) + word.length;
  }
  return lines;
}
