// What things are called for each compiler, and what the terms mean.

const isClang = data.compiler === "clang";
const RUN = isClang ? "file" : "crate";
const COST = data.costName.replace(/^T/, "t");

const TERMS = {
  "CPU time": "The time that processors spent on it, added up over all cores.",
  "Wall time": "The time on the clock, from its start to its end.",
  "Thread time": "The time of all the compiler's threads added up, with the time that they waited.",
  Share: `Of the whole build's ${COST}, whatever is selected.`,
  "Critical path": "The longest chain of steps that each wait for the one before. More cores cannot shorten it.",
  Slack: "How much later a step could have started before the critical path grew.",
  "Front end": "The wall time in which the compiler reads and checks the code.",
  "Back end": "The wall time in which it optimizes, and writes machine code.",
  Linking: "Joining compiled code into a program or a library.",
  "Other programs": "Build scripts, generators and other commands.",
  Instances: "The copies that were compiled, one for each set of generic arguments.",
  Times: "How often the compiler did this.",
  "With includes": "Its own cost, and that of the headers that it is the first to include.",
  "With nested": "Its own cost, and that of the instantiations that it causes.",
  "Mostly in": "The part of the compiler that spent most on it.",
  "Pulls in": "The other packages that only it needs.",
  Files: "The compilations that read it.",
};

// By the name of the grouping, in the order of the tabs.
const GROUPS = isClang
  ? {
      header: ["Headers", "header", "The time to parse each header, alone and with what it includes. The first to include a header pays for it."],
      item: ["Functions", "function", "Each function or class, from parsing to machine code. All instances of a template are one row."],
      template: ["Templates", "instantiation", "The time to instantiate each template with its arguments, without those that it causes."],
      generic: ["Templates in full", "instantiation", "Each instantiation with all that it causes and its machine code, which is what `extern template` would spare."],
      module: ["Namespaces", "namespace", "The functions, added up by their class or namespace."],
      label: ["Activities", "activity", "The compiler's own steps and passes, each without those inside it."],
    }
  : {
      item: ["Items", "item", "The function, impl or type that the compiler worked on. All instances of a generic function are one row."],
      generic: ["Generics", "generic function", "Each generic function, with the code that its instances pull in."],
      macro: ["Macros", "use of a macro", "Each use of a procedural macro, such as a derive. With recorded items, also the code that it writes."],
      module: ["Modules", "module", "The items, added up by their module."],
      label: ["Queries", "query", "The compiler's own steps, each without those that it calls."],
    };

const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

function term(name, text = name) {
  const made = element("button", "term", text);
  made.dataset.term = name;
  return made;
}

const meaningOf = ({ dataset }) => [dataset.term, [["", TERMS[dataset.term]]]];
bindTooltip(document.body, "[data-term]", tooltip, meaningOf);
document.body.addEventListener("click", ({ target }) => {
  if (target.matches(".term")) showTooltipAt(tooltip, target, ...meaningOf(target));
});
