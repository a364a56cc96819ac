// The page's data, with its numbers turned into references.

const data = { runs: [], steps: [], findings: [], dependencies: [], edits: [], artifacts: [] };
Object.assign(data, readData("report-data"));

const indexBy = (key, items) => new Map(items.map((item) => [item[key], item]));

// A run is one of the compiler's: a crate or a file.
const runsById = indexBy("id", data.runs);
const runsByName = indexBy("name", data.runs);
const stepsById = indexBy("id", data.steps);
const stepsByName = indexBy("name", data.steps);

// A wait is for the end of a step, or for its metadata. Each step's `waits` have the latest first.
for (const step of data.steps) {
  step.label = step.source ?? step.name;
  step.end = step.start + step.wall;
  step.run = runsById.get(step.run);
  if (step.run) step.run.step ??= step;
  step.waiters = [];
  step.waits = step.needs.flatMap((code) => {
    const needed = stepsById.get(code >> 1);
    if (!needed) return [];
    const isEarly = code % 2 === 1;
    return { step, needed, isEarly, until: needed.start + (isEarly ? needed.release : needed.wall) };
  });
  for (const wait of step.waits) wait.needed.waiters.push(wait);
}

function rowsIn(cells) {
  return cells.map(([name, location, phase, cost, withChildren, count, instances]) => {
    const [texts, figures] = [data.texts, { cost, withChildren, count, instances }];
    return { name: texts[name], location: texts[location], phase: texts[phase], ...figures };
  });
}

const hasOwnPart =
  [data.runs, data.steps].some((all) => all.some(({ own }) => own) && all.some(({ own }) => !own)) ||
  Object.values(data.groups).some(({ own }) => own);
