// A student's puzzles, and the choice among them by theme.
let allPuzzles;

// One for each position, as in the table of puzzles.
function puzzleList() {
  const puzzlesOf = game => game.puzzles.map(puzzle =>
    ({...puzzle, game, start: mainLineOf(game)[puzzle.ply], theme: themeOf(game, game.moves[puzzle.ply], puzzle.ply + 1)}));
  allPuzzles ??= [...groupBy(data.games.flatMap(puzzlesOf), puzzle => positionKey(puzzle.start)).values()].map(([first]) => first);
  return allPuzzles;
}

// No theme means all of them. In an address, themes have a + between them.
const puzzlesOn = themes => puzzleList().filter(puzzle => themes.length === 0 || themes.includes(puzzle.theme));
const themesIn = text => text ? text.split("+") : [];
const puzzleLink = (number, themes) => `#puzzles/${number}/${themes.join("+")}`;

// The first position of the solution's line.
const solutionOf = puzzle => lineFrom(puzzle.start, [puzzle.accepted[0], ...(puzzle.sequel ?? []).flatMap(turn => [turn.reply, turn.accepted[0]])]);
const alternativesOf = puzzle => puzzle.accepted.slice(1).map(step => nodeAfter(puzzle.start, {step}));

function taskOf(puzzle) {
  const goal = puzzle.mate ? `a mate in ${puzzle.mate}` : "a better move";
  return `${sentence(puzzle.game.student)} to move. You played ${puzzle.start.next.san}: find ${goal}.`;
}

// `show(node, text)` makes each move.
function solutionText(puzzle, show) {
  const others = alternativesOf(puzzle).map(node => node.san);
  return [html("span", {class: "line"}, variationText(solutionOf(puzzle), show)), others.length > 0 && `Also correct: ${others.join(", ")}.`];
}

// Each theme is a link that adds it to the choice, or takes it out. `linkOf` gets the new choice.
function themeChooser(chosen, linkOf) {
  const chip = (name, total, isChosen, themes) =>
    html("a", {href: linkOf(themes), class: isChosen ? "chosen" : "", "aria-current": isChosen}, name, " ", html("small", {}, count(total)));
  const groups = [...groupBy(puzzleList(), puzzle => puzzle.theme)].sort((a, b) => b[1].length - a[1].length);
  return html("div", {class: "chooser", role: "group", "aria-label": "Themes"}, chip("All themes", puzzleList().length, chosen.length === 0, []),
    groups.map(([theme, puzzles]) => chip(themeName(theme), puzzles.length, chosen.includes(theme),
      chosen.includes(theme) ? chosen.filter(other => other !== theme) : [...chosen, theme])));
}
