// Draws the report. Whatever came from the script only ever becomes a text node.
"use strict";

/** @typedef {[file: number, line: number]} Place */
/** @typedef {[at: ?Place, text: string]} Row */
/** @typedef {[at: ?Place, name: string, start: number, end: number, uses: number[], places: string]} Bar */
/** @typedef {{ir: Row[], exits: Row[], code: Row[], intervals: Bar[]}} Stages */
/** @typedef {{title: string, at: ?Place, samples: number, bytes: number, stages: ?Stages}} Piece */
/** @typedef {{name: string, samples: number, at: ?Place, callees: Flame[]}} Flame */
/** @typedef {{name: string, lines: [line: number, text: string][], oplines: [line: number, text: string][]}} Source */
/** @typedef {{lines: Place[], caller: ?Place, samples: number, isFault: boolean, text: string}} Advice */
/** @typedef {{figures: string[], name: string, detail: string, at: ?Place}} Entry */

const COLOURS = ["#3572d6", "#e0a030", "#5aa85a", "#9a6ad0", "#d0566a", "#8a93a5"];
const TABLE_ROWS = 100;
const LINES_OF_ADVICE = 8;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const fileChoice = /** @type {HTMLSelectElement} */ (byId("files"));
const pieceChoice = /** @type {HTMLSelectElement} */ (byId("pieces"));
const search = /** @type {HTMLInputElement} */ (byId("search"));

/**
 * @type {{script: string, seconds: number, samples: number, activities: [string, number][], advice: Advice[],
 *   verdict: string, lines: [at: Place, own: number, total: number][], yours: [at: Place, samples: number][],
 *   functions: [name: string, at: ?Place, own: number, total: number][],
 *   packages: [name: string, isYours: boolean, own: number, total: number][],
 *   memory: ?{peak: number, lines: [at: ?Place, yours: ?Place, bytes: number][]},
 *   flame: Flame, traces: Piece[], files: Record<string, Source>}}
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
const titleOf = (piece) => withoutFolders(piece.title);
/** @type {(at: ?Place) => string} */
const textOf = (at) => report.files[at?.[0] ?? -1]?.lines.find(([line]) => line === at?.[1])?.[1].trim() ?? "";
/** @type {(bytes: number) => string} */
const size = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
/** @type {(text: string) => boolean} */
const isSought = (text) => text.toLowerCase().includes(search.value.trim().toLowerCase());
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
  const script = withoutFolders(report.script);
  document.title = byId("title").textContent = `${script} took ${report.seconds.toFixed(2)} s`;
  report.activities.forEach(([name, samples], index) => {
    const [part, swatch] = [element("div", ""), element("i", "")];
    part.style.flex = `${samples}`;
    part.style.background = swatch.style.background = COLOURS[index];
    byId("activities").append(part);
    byId("legend").append(element("li", "", swatch, `${name} ${percent(samples)}`));
  });
  const cards = report.advice.map(({ lines, caller, samples, isFault, text }) => {
    const link = (/** @type {Place} */ at) => button(() => choose(at), nameOf(at));
    const more = lines.length > LINES_OF_ADVICE ? [`and ${lines.length - LINES_OF_ADVICE} more`] : [];
    const origin = caller ? ["reached from your", link(caller)] : [];
    return element(
      "div",
      isFault ? "fault" : "habit",
      element("b", "", `Up to ${percent(samples)} of the time${isFault ? ", which is minivm's fault" : ""}. `),
      ...withCode(text),
      element("nav", "", ...lines.slice(0, LINES_OF_ADVICE).map(link), ...more, ...origin),
    );
  });
  byId("advice").append(...(cards.length ? cards : [element("p", "", report.verdict)]));
}

/** @type {(at: ?Place, ...figures: string[]) => Entry} */
const quoted = (at, ...figures) => ({ figures, name: at ? nameOf(at) : "no line", detail: textOf(at), at });

/** @type {Record<string, Entry[]>} */
const tables = {
  yours: report.yours.map(([at, samples]) => quoted(at, percent(samples))),
  packages: report.packages.map(([name, isYours, own, total]) => ({
    figures: [percent(own), percent(total)], name, detail: isYours ? "yours" : "", at: null,
  })),
  functions: report.functions.map(([name, at, own, total]) => ({
    figures: [percent(own), percent(total)], name, detail: at ? nameOf(at) : "builtin", at,
  })),
  lines: report.lines.map(([at, own, total]) => quoted(at, percent(own), percent(total))),
  memory: (report.memory?.lines ?? []).map(([at, yours, bytes]) => {
    const entry = quoted(at, size(bytes));
    return yours && `${yours}` !== `${at}` ? { ...entry, name: `${nameOf(yours)} → ${entry.name}` } : entry;
  }),
};

/** Shows what the search finds, which is everything while it is empty. @type {() => void} */
function drawTables() {
  for (const [id, entries] of Object.entries(tables)) {
    const found = entries.filter(({ name, detail, at }) => isSought(`${name} ${detail} ${report.files[at?.[0] ?? -1]?.name ?? ""}`));
    const rows = found.slice(0, TABLE_ROWS).map(({ figures, name, detail, at }) => {
      const cells = figures.map((figure, index) => element("span", index ? "figure" : "figure share", figure));
      return button(() => at && choose(at), ...cells, `${name}  `, element("span", "detail", detail));
    });
    fill(id, rows, "Nothing.");
  }
  for (const label of byId("flame").querySelectorAll("button")) {
    label.classList.toggle("found", search.value.trim() !== "" && isSought(label.title));
  }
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
  drawTables();
}

/** @type {(file: number) => void} */
function drawSource(file) {
  const own = new Map(report.lines.filter(([at]) => at[0] === file).map(([at, samples]) => [at[1], samples]));
  const most = Math.max(1, report.lines[0]?.[1] ?? 0);
  const rows = (report.files[file]?.lines ?? []).map(([line, text], index, all) => {
    const samples = own.get(line) ?? 0;
    const row = button(() => choose([file, line]), share(samples), element("span", "figure", `${line}`), text);
    row.dataset.line = `${line}`;
    row.classList.toggle("after-gap", line !== (all[index - 1]?.[0] ?? 0) + 1);
    if (samples) row.style.background = `rgb(var(--heat) / ${0.08 + (0.5 * samples) / most})`;
    return row;
  });
  fileChoice.value = `${file}`;
  fill("source", rows, "The text was not kept.");
}

/** @type {() => void} */
function drawTraces() {
  const rows = report.traces.map((piece, index) => {
    const row = button(() => piece.at && choose(piece.at, piece), share(piece.samples), `${titleOf(piece)} (${piece.bytes} bytes)`);
    row.dataset.piece = `${index}`;
    return row;
  });
  fill("traces", rows, "Nothing was compiled.");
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

/** @type {(id: string, isWanted: (row: HTMLElement) => boolean) => void} */
function mark(id, isWanted) {
  const rows = /** @type {HTMLElement[]} */ ([...byId(id).children]);
  rows.forEach((row) => row.classList.toggle("chosen", isWanted(row)));
  reveal(byId(id), rows.find(isWanted));
}

/** Shows a line, in the given trace or else the hottest that has it. @type {(at: Place, piece?: Piece) => void} */
function choose(at, piece) {
  if (at[0] !== chosen[0]) drawSource(at[0]);
  chosen = at;
  mark("source", (row) => row.dataset.line === `${at[1]}`);
  byId("chosen").textContent = nameOf(at);
  const oplines = (report.files[at[0]]?.oplines ?? []).filter(([line]) => line === at[1]);
  fill("oplines", oplines.map(([, text]) => element("div", "", text)), "Only the lines that were sampled or compiled have theirs shown.");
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
search.addEventListener("input", drawTables);
byId("with-memory").hidden = !report.memory;
byId("peak").textContent = size(report.memory?.peak ?? 0);
choose(report.advice.find(({ isFault }) => !isFault)?.lines[0] ?? report.lines[0]?.[0] ?? [0, 1]);
