// Draws the report. Whatever came from the script only ever becomes a text node.
"use strict";

/** @typedef {[file: number, line: number]} Place */
/** @typedef {[at: ?Place, text: string]} Row */
/** @typedef {[at: ?Place, name: string, start: number, end: number, uses: number[], places: string]} Bar */
/** @typedef {{ir: Row[], exits: Row[], code: Row[], intervals: Bar[]}} Stages */
/** @typedef {{number: number, parent: ?number, title: string, at: ?Place, samples: number, bytes: number, stages: ?Stages}} Piece */
/** @typedef {{name: string, samples: number, at: ?Place, callees: Flame[]}} Flame */
/** @typedef {{name: string, lines: string[], oplines: [line: number, text: string][]}} Source */
/** @typedef {{at: Place, samples: number, problem: string, remedy: string}} Advice */

const COLOURS = ["#3572d6", "#e0a030", "#5aa85a", "#9a6ad0", "#d0566a"];

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const fileChoice = /** @type {HTMLSelectElement} */ (byId("files"));
const pieceChoice = /** @type {HTMLSelectElement} */ (byId("pieces"));

/**
 * @type {{seconds: number, samples: number, activities: [string, number][], advice: Advice[], verdict: string,
 *   lines: [at: Place, own: number, total: number][], flame: Flame, traces: Piece[], files: Record<string, Source>}}
 */
const report = JSON.parse(byId("data").textContent ?? "");

/** @type {Place} */
let chosen = [-1, 0];

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(action: () => void, ...children: (Node | string)[]) => HTMLElement} */
function button(action, ...children) {
  const made = element("button", "", ...children);
  made.addEventListener("click", action);
  return made;
}

/** @type {(samples: number) => string} */
const percent = (samples) => `${((100 * samples) / Math.max(report.samples, 1)).toFixed(1)}%`;
/** @type {(samples: number) => HTMLElement} */
const share = (samples) => element("span", "figure share", samples ? percent(samples) : "");
/** @type {(path: string) => string} */
const withoutFolders = (path) => path.replace(/(^| )\/.*?([^/]*(?::\d+|$))/g, "$1$2");
/** @type {(at: Place) => string} */
const nameOf = ([file, line]) => `${withoutFolders(report.files[file]?.name ?? "")}:${line}`;
/** @type {(at: ?Place) => boolean} */
const isChosen = (at) => at?.[0] === chosen[0] && at[1] === chosen[1];
/** @type {(piece: Piece) => string} */
const titleOf = (piece) => `${piece.number} ${withoutFolders(piece.title)}`;
/** @type {(sentence: string) => (Node | string)[]} */
const withCode = (sentence) => sentence.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));

/** Replaces what a pane shows, and scrolls to what is chosen in it. @type {(id: string, rows: HTMLElement[], otherwise: string) => void} */
function fill(id, rows, otherwise) {
  const fragment = document.createDocumentFragment();
  rows.forEach((row) => fragment.append(row));
  byId(id).replaceChildren(rows.length ? fragment : element("div", "empty", otherwise));
  // The loop comes after the first iteration, and is where the time goes.
  const loop = Math.max(0, rows.findIndex((row) => row.textContent?.startsWith("loop")));
  const isMarked = (/** @type {HTMLElement} */ row) => row.classList.contains("chosen");
  reveal(byId(id), rows.slice(loop).find(isMarked) ?? rows.find(isMarked));
}

/** @type {(pane: HTMLElement, row: HTMLElement | undefined) => void} */
function reveal(pane, row) {
  if (row && (row.offsetTop < pane.scrollTop || row.offsetTop > pane.scrollTop + pane.clientHeight * 0.7)) {
    pane.scrollTop = row.offsetTop - pane.clientHeight / 4;
  }
}

/** @type {() => void} */
function drawSummary() {
  const script = withoutFolders(report.files[0]?.name ?? "");
  document.title = byId("title").textContent = `${script} took ${report.seconds.toFixed(2)} s`;
  report.activities.forEach(([name, samples], index) => {
    const [part, swatch] = [element("div", ""), element("i", "")];
    part.style.flex = `${samples}`;
    part.style.background = swatch.style.background = COLOURS[index];
    byId("activities").append(part);
    byId("legend").append(element("li", "", swatch, `${name} ${percent(samples)}`));
  });
  const cards = report.advice.map(({ at, samples, problem, remedy }) => {
    const heading = element("b", "", `${nameOf(at)}: up to ${percent(samples)} of the time`);
    return button(() => choose(at), heading, element("span", "", ...withCode(`${problem} ${remedy}`)));
  });
  byId("advice").append(...(cards.length ? cards : [element("p", "", report.verdict)]));
}

/** @type {(node: Flame, caller: Flame, root: Flame) => HTMLElement} */
function flameOf(node, caller, root) {
  const label = button(() => node.at && choose(node.at), node.name.split("\\").at(-1) ?? "");
  label.title = `${node.name}: ${percent(node.samples)}`;
  label.classList.toggle("builtin", !node.at && node !== report.flame);
  label.addEventListener("dblclick", () => drawFlame(node === root ? report.flame : node));
  const visible = node.callees.filter((callee) => callee.samples * 1000 >= root.samples);
  const callees = element("div", "", ...visible.map((callee) => flameOf(callee, node, root)));
  const frame = element("div", node.samples * 60 < root.samples ? "frame narrow" : "frame", label, callees);
  frame.style.width = `${(100 * node.samples) / caller.samples}%`;
  return frame;
}

/** @type {(root: Flame) => void} */
function drawFlame(root) {
  byId("flame").replaceChildren(flameOf(root, root, root));
}

/** @type {(file: number) => void} */
function drawSource(file) {
  const own = new Map(report.lines.filter(([at]) => at[0] === file).map(([at, samples]) => [at[1], samples]));
  const most = Math.max(1, report.lines[0]?.[1] ?? 0);
  const rows = (report.files[file]?.lines ?? []).map((text, index) => {
    const samples = own.get(index + 1) ?? 0;
    const row = button(() => choose([file, index + 1]), share(samples), element("span", "figure", `${index + 1}`), text);
    if (samples) row.style.background = `rgb(var(--heat) / ${0.08 + (0.5 * samples) / most})`;
    return row;
  });
  fileChoice.value = `${file}`;
  fill("source", rows, "The text was not kept.");
}

/** @type {() => void} */
function drawTraces() {
  /** @type {Map<?Piece, Piece[]>} */
  const children = new Map();
  /** The first piece of each trace, which its branches follow. @type {Map<?number, Piece>} */
  const firsts = new Map();
  /** With all that grew from it. @type {Map<Piece, number>} */
  const weights = new Map();
  /** @type {Map<Piece, ?Piece>} */
  const parents = new Map();
  for (const piece of report.traces) {
    const parent = firsts.get(piece.parent) ?? null;
    parents.set(piece, parent);
    if (!firsts.has(piece.number)) firsts.set(piece.number, piece);
    children.set(parent, [...(children.get(parent) ?? []), piece]);
    for (let owner = /** @type {?Piece} */ (piece); owner; owner = parents.get(owner) ?? null) {
      weights.set(owner, (weights.get(owner) ?? 0) + piece.samples);
    }
  }
  /** @type {(parent: ?Piece, depth: number) => HTMLElement[]} */
  const rowsOf = (parent, depth) =>
    (children.get(parent) ?? [])
      .sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0))
      .flatMap((piece) => {
        const label = `${"  ".repeat(depth)}${titleOf(piece)} (${piece.bytes} bytes)`;
        const row = button(() => piece.at && choose(piece.at, piece), share(piece.samples), label);
        row.dataset.piece = `${report.traces.indexOf(piece)}`;
        return [row, ...rowsOf(piece, depth + 1)];
      });
  fill("traces", rowsOf(null, 0), "Nothing was compiled.");
}

/** @type {(bar: Bar, length: number) => HTMLElement} */
function barOf([at, name, start, end, uses, places], length) {
  const life = element("i", places.includes("spill") ? "life spilled" : "life");
  life.style.left = `${(100 * start) / length}%`;
  life.style.width = `${(100 * (end - start)) / length}%`;
  const marks = uses.map((position) => {
    const mark = element("i", "use");
    mark.style.left = `${(100 * position) / length}%`;
    return mark;
  });
  const label = element("span", "", `${name} ${places.split(",")[0]}`);
  const row = element("div", isChosen(at) ? "chosen" : "", label, element("div", "track", life, ...marks));
  row.title = `${name} lives from ${start} to ${end}: ${places}`;
  return row;
}

/** @type {(piece: Piece | undefined) => void} */
function drawStages(piece) {
  const otherwise = piece ? "Only the hottest traces are listed." : "No listed trace has code for this line.";
  for (const id of /** @type {const} */ (["ir", "exits", "code"])) {
    const rows = (piece?.stages?.[id] ?? []).map(([at, text]) => element("div", isChosen(at) ? "chosen" : "", text));
    fill(id, rows, piece?.stages ? "None." : otherwise);
  }
  const bars = piece?.stages?.intervals ?? [];
  const length = bars.reduce((last, bar) => Math.max(last, bar[3] + 1), 1);
  fill("intervals", bars.map((bar) => barOf(bar, length)), piece?.stages ? "None." : otherwise);
  pieceChoice.value = piece ? `${report.traces.indexOf(piece)}` : "";
  mark("traces", (row) => row.dataset.piece === pieceChoice.value);
}

/** @type {(id: string, isWanted: (row: HTMLElement, index: number) => boolean) => void} */
function mark(id, isWanted) {
  const rows = /** @type {HTMLElement[]} */ ([...byId(id).children]);
  rows.forEach((row, index) => row.classList.toggle("chosen", isWanted(row, index)));
  reveal(byId(id), rows.find(isWanted));
}

/** Shows a line, in the given trace or else the hottest that has it. @type {(at: Place, piece?: Piece) => void} */
function choose(at, piece) {
  if (at[0] !== chosen[0]) drawSource(at[0]);
  chosen = at;
  mark("source", (_, index) => index + 1 === at[1]);
  byId("chosen").textContent = nameOf(at);
  const oplines = (report.files[at[0]]?.oplines ?? []).filter(([line]) => line === at[1]);
  fill("oplines", oplines.map(([, text]) => element("div", "", text)), "No sampled or compiled function has this line.");
  const having = report.traces.filter((own) => own === piece || own.stages?.ir.some(([place]) => isChosen(place)));
  having.sort((a, b) => b.samples - a.samples);
  const options = having.map((own) => new Option(`trace ${titleOf(own)}, ${percent(own.samples)}`, `${report.traces.indexOf(own)}`));
  pieceChoice.replaceChildren(...options);
  pieceChoice.hidden = !having.length;
  drawStages(piece ?? having[0]);
}

/** @type {() => void} */
function drawFiles() {
  const files = Object.entries(report.files).map(([file, { name }]) => {
    const lines = report.lines.filter(([at]) => at[0] === Number(file));
    return { file, name, hottest: lines[0]?.[0], samples: lines.reduce((sum, [, own]) => sum + own, 0) };
  });
  files.sort((a, b) => b.samples - a.samples);
  fileChoice.append(...files.map(({ file, name, samples }) => new Option(`${percent(samples)} ${name}`, file)));
  fileChoice.addEventListener("change", () => choose(files[fileChoice.selectedIndex].hottest ?? [Number(fileChoice.value), 1]));
}

drawSummary();
drawFlame(report.flame);
drawFiles();
drawTraces();
pieceChoice.addEventListener("change", () => drawStages(report.traces[Number(pieceChoice.value)]));
choose(report.advice[0]?.at ?? report.lines[0]?.[0] ?? [0, 1]);
