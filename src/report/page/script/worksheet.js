// Puzzles on paper, with their answers on a page of their own.
const WORKSHEET_SIZE = 12;

const worksheetLink = (themes, ...range) => ["#worksheet", themes.join("+"), ...range].join("/");

// The puzzles have the numbers that they have on the board, under the same themes.
function worksheetView(choice, from, to) {
  const themes = themesIn(choice), all = puzzlesOn(themes);
  const within = (number, least) => Math.max(least, Math.min(Math.trunc(number), all.length));
  const first = within(Number(from) || 1, 1), last = within(Number(to) || first + WORKSHEET_SIZE - 1, first);
  const puzzles = all.slice(first - 1, last), chooser = themeChooser(themes, worksheetLink);
  if (puzzles.length === 0) return [chooser, faint("There are no such puzzles.")];

  const field = (name, value, linkOf) => html("input", {type: "number", min: 1, max: all.length, value, "aria-label": name,
    onchange(event) { location.hash = linkOf(Number(event.target.value)); }});
  const task = (puzzle, i) => html("figure", {}, board(puzzle.start, puzzle.game.student),
    html("figcaption", {}, html("b", {}, `${first + i}.`), " ", taskOf(puzzle)));
  const answer = puzzle => html("li", {}, solutionText(puzzle, (_node, text) => html("b", {}, text)),
    faint(`${gameCaption(puzzle.game)}: ${labelOf(puzzle.start.next)} ${verdictOf(puzzle.start.next)}`));
  return [html("div", {class: "card choice"}, chooser,
    html("div", {}, "Puzzles ", field("First puzzle", first, number => worksheetLink(themes, number, number + last - first)),
      " to ", field("Last puzzle", last, number => worksheetLink(themes, first, number)), ` of ${count(all.length)} `,
      html("button", {onclick: () => print()}, "Print"))),
    html("section", {class: "card worksheet"}, html("h1", {}, `Puzzles for ${studentName()}`),
      themes.length > 0 && faint(themes.map(themeName).join("; ")), html("div", {class: "tasks"}, puzzles.map(task))),
    html("section", {class: "card answers"}, html("h1", {}, "Answers"), html("ol", {start: first}, puzzles.map(answer)))];
}
