// The crate, file or step that the address selects, and links that select one.

const selectedRun = () => runsByName.get(view.run);
const selectedStep = () => stepsByName.get(view.step);
const showsOwn = () => hasOwnPart && view.own === "1";

// The changes to the view that select something.
const NOTHING = { run: null, step: null, frame: null, finding: null };
const selectingRun = (run) => ({ ...NOTHING, run: run.name, step: run.step?.name });
const selectingStep = (step) => ({ run: step.run?.name, step: step.name, frame: null });

const stepLink = (step, more) => link({ ...selectingStep(step), ...more }, step.label);

// To the crate's or file's code, or else to its step.
function linkTo(label, text = label) {
  const [run, step] = [runsByName.get(label), stepsByName.get(label)];
  if (run) return link({ ...selectingRun(run), "rows-find": null, at: "rows" }, text);
  return step ? link({ ...selectingStep(step), finding: null, at: "timeline" }, text) : text;
}
