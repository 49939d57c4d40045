// The report's chart and map. The data is described in ../films.ts; it enters the page only as text.
const SVG = 'http://www.w3.org/2000/svg';
const PLOT = { left: 44, right: 985, top: 24, bottom: 144 };
const MOST_NODES_IN_ZONE = 48;
const MOST_PODS_ON_NODE = 60;
const PLAY_MILLISECONDS = 350;
const HAPPENINGS = {
  pending: () => 'waits for a node',
  starting: (node) => `starts on ${node}`,
  ready: (node) => `is ready on ${node}`,
  unready: (node) => `is not ready on ${node}`,
  terminating: (node) => `is told to stop on ${node}`,
  finished: () => 'has finished',
  gone: () => 'is gone',
  cordoned: () => 'is cordoned',
  failed: () => 'fails',
  unreachable: () => 'is marked unreachable',
};

const byId = (id) => document.getElementById(id);
const { zones, films } = JSON.parse(byId('data').textContent);
const [filmChoice, workloadChoice, slider, toScale] = ['film', 'workload', 'step', 'to-scale'].map(byId);

/** The chosen film, cut down to the chosen workload. Step 0 is the opening, and each further step one event. */
let cut;
let timer;

function chooseFilm(index, workload) {
  const { workloads } = films[index];
  filmChoice.selectedIndex = index;
  workloadChoice.replaceChildren(...['All workloads', ...workloads].map((name) => new Option(name)));
  workloadChoice.selectedIndex = workloads.indexOf(workload) + 1;
  chooseWorkload();
}

function chooseWorkload() {
  const { events, opening, pods } = films[filmChoice.selectedIndex];
  const workload = workloadChoice.selectedIndex - 1;
  const isShown = ({ pod }) => pod === undefined || workload < 0 || pods[pod].workload === workload;
  cut = { pods, opening: events.slice(0, opening).filter(isShown), steps: events.slice(opening).filter(isShown) };
  cut.points = readyOverTime(cut);
  slider.max = cut.steps.length;
  pause();
  drawChart();
  goTo(0);
}

function readyOverTime({ opening, steps }) {
  const ready = new Set(opening.filter(({ state }) => state === 'ready').map(({ pod }) => pod));
  const points = [{ time: 0, ready: ready.size }];
  for (const { time, pod, state } of steps) {
    if (state === 'ready') ready.add(pod);
    else ready.delete(pod);
    points.push({ time, ready: ready.size });
  }
  return points;
}

function goTo(wanted) {
  const step = Math.max(0, Math.min(cut.steps.length, wanted));
  const { time, ready, x, y } = cut.points[step];
  const happening = step ? describe(cut.steps[step - 1]) : 'Before anything happens';
  slider.value = step;
  slider.setAttribute('aria-valuetext', `${step} of ${cut.steps.length}`);
  byId('caption').replaceChildren(
    element('b', '', happening),
    element('span', 'quiet', ` at ${time} s, event ${step} of ${cut.steps.length}, ${ready} ready`),
  );
  byId('cursor').setAttribute('transform', `translate(${x} 0)`);
  byId('dot').setAttribute('cy', y);
  drawMap(step);
}

function describe({ pod, node, state }) {
  return `${pod === undefined ? node : cut.pods[pod].name} ${HAPPENINGS[state](node)}`;
}

function drawChart() {
  const { points } = cut;
  const { left, right, top, bottom } = PLOT;
  const most = points.reduce((highest, { ready }) => Math.max(highest, ready), 1);
  const least = points.reduce((lowest, { ready }) => Math.min(lowest, ready), most);
  const yOf = (ready) => bottom - ((bottom - top) * ready) / most;
  placeInTime(points);
  for (const point of points) point.y = yOf(point.ready);

  const line = `M${left} ${points[0].y}${points.map(({ x, y }) => `H${x}V${y}`).join('')}H${right}`;
  const levels = apart([0, most, least], yOf, 14).flatMap((ready) => [
    shape('path', { class: 'grid', d: `M${left} ${yOf(ready)}H${right}` }),
    shape('text', { x: left - 8, y: yOf(ready) + 4, 'text-anchor': 'end' }, ready),
  ]);
  const moments = points.filter(({ time }, step) => time !== points[step - 1]?.time);
  const times = apart(moments, ({ x }) => x, 90).map(({ x, time }) =>
    shape('text', { x, y: bottom + 18, 'text-anchor': 'middle' }, `${Number(time.toFixed(time < 100 ? 1 : 0))} s`),
  );
  const cursor = [shape('path', { d: `M0 ${top - 4}V${bottom}` }), shape('circle', { id: 'dot', r: 5 })];
  byId('chart').replaceChildren(
    shape('text', { x: left, y: 11 }, 'Ready pods'),
    shape('path', { class: 'area', d: `${line}V${bottom}H${left}Z` }),
    ...levels,
    ...times,
    shape('path', { class: 'line', d: line }),
    shape('g', { id: 'cursor' }, ...cursor),
  );
  const course = `${points[0].ready} at first, ${least} at the fewest, ${points.at(-1).ready} in the end`;
  byId('chart').setAttribute('aria-label', `Ready pods over time: ${course}`);
}

/** Unless time is to scale, long waits are shortened, since a minute's wait would squeeze a second's work to nothing. */
function placeInTime(points) {
  const widthOf = toScale.checked ? (seconds) => seconds : (seconds) => Math.log1p(seconds) + 0.5;
  let total = 0;
  const offsets = points.map(({ time }, step) => {
    total += step && widthOf(Math.max(0, time - points[step - 1].time));
    return total;
  });
  for (const [step, point] of points.entries()) {
    point.x = PLOT.left + ((PLOT.right - PLOT.left - 15) * offsets[step]) / (total || 1);
  }
}

/** Those of the items whose labels leave each other room. */
function apart(items, positionOf, gap) {
  const kept = [];
  for (const item of items) {
    if (kept.every((other) => Math.abs(positionOf(other) - positionOf(item)) >= gap)) kept.push(item);
  }
  return kept;
}

function drawMap(step) {
  const [podEvents, nodeStates, podsByNode] = [new Map(), new Map(), new Map()];
  for (const event of [...cut.opening, ...cut.steps.slice(0, step)]) {
    if (event.pod === undefined) nodeStates.set(event.node, event.state);
    else if (event.state === 'gone' || event.state === 'finished') podEvents.delete(event.pod);
    else podEvents.set(event.pod, event);
  }
  for (const event of podEvents.values()) {
    if (!podsByNode.has(event.node)) podsByNode.set(event.node, []);
    podsByNode.get(event.node).push(event);
  }
  const scene = { podsByNode, nodeStates, latest: cut.steps[step - 1] };
  const waiting = element('div', 'waiting', element('h3', '', 'Without a node'), podsOn(undefined, scene));
  byId('map').replaceChildren(...zones.map((zone) => zoneBox(zone, scene)), waiting);
}

function zoneBox({ name, nodes }, scene) {
  const { podsByNode, nodeStates, latest } = scene;
  const ready = nodes.flatMap((node) => podsByNode.get(node) ?? []).filter(({ state }) => state === 'ready').length;
  const shown = nodes.filter((node, index) => index < MOST_NODES_IN_ZONE || node === latest?.node);
  const boxes = shown.map((node) => {
    const state = nodeStates.get(node) ?? '';
    return element('div', `node ${state}`, element('h4', '', `${node} `, element('b', '', state)), podsOn(node, scene));
  });
  const heading = element('h3', '', `${name} `, element('span', 'count', `${ready} ready`));
  return element('div', 'zone', heading, element('div', 'nodes', ...boxes), rest(nodes.length - shown.length));
}

function podsOn(node, { podsByNode, latest }) {
  const all = podsByNode.get(node) ?? [];
  const shown = all.filter((event, index) => index < MOST_PODS_ON_NODE || event === latest);
  const marks = shown.map((event) => {
    const { name, isNew } = cut.pods[event.pod];
    const mark = element('span', `pod ${event.state}${isNew ? ' new' : ''}${event === latest ? ' latest' : ''}`);
    mark.setAttribute('role', 'img');
    mark.title = `${name}: ${event.state}${isNew ? ', new revision' : ''}`;
    return mark;
  });
  return element('div', 'pods', ...marks, rest(all.length - shown.length));
}

function rest(count) {
  return count ? element('span', 'quiet', `and ${count} more`) : '';
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function play() {
  if (slider.valueAsNumber === cut.steps.length) goTo(0);
  byId('play').textContent = 'Pause';
  timer = setInterval(() => {
    goTo(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === cut.steps.length) pause();
  }, PLAY_MILLISECONDS);
}

function pause() {
  timer = clearInterval(timer);
  byId('play').textContent = 'Play';
}

function stepBy(steps) {
  pause();
  goTo(slider.valueAsNumber + steps);
}

function watch({ dataset }) {
  chooseFilm(Number(dataset.film), dataset.workload);
}

filmChoice.addEventListener('change', () => chooseFilm(filmChoice.selectedIndex, workloadChoice.value));
workloadChoice.addEventListener('change', chooseWorkload);
slider.addEventListener('input', () => stepBy(0));
byId('back').addEventListener('click', () => stepBy(-1));
byId('next').addEventListener('click', () => stepBy(1));
byId('play').addEventListener('click', () => (timer ? pause() : play()));
toScale.addEventListener('change', () => {
  drawChart();
  stepBy(0);
});
document.addEventListener('keydown', ({ key, target, altKey, metaKey }) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (steps && !altKey && !metaKey && !target.matches('select, #step, .scroller')) stepBy(steps);
});
for (const button of document.querySelectorAll('[data-film]')) {
  button.addEventListener('click', () => {
    watch(button);
    byId('player').scrollIntoView();
    slider.focus({ preventScroll: true });
  });
}
watch(document.querySelector('[data-film]') ?? { dataset: { film: 0 } });
