// What a student's errors have in common, and which of those themes to teach first.
const LESSON_COUNT = 3;
const EXAMPLE_COUNT = 3;

// Each theme has its motifs, and the words for a move that `allowed` one of them or `missed` it.
// The last two take the errors of their phase that have no such motif.
const THEMES = new Map(Object.entries({
  mate: {name: "Checkmates", motifs: ["mate", "back_rank_mate"], allowed: "allowed a forced mate", missed: "missed a forced mate"},
  hanging: {name: "Hanging pieces", motifs: ["hanging_piece"], allowed: "left a piece hanging", missed: "missed a free piece"},
  threats: {name: "Overlooked threats", motifs: ["ignored_threat"], allowed: "ignored a threat", missed: "failed to carry out a threat"},
  forks: {name: "Forks and double attacks", motifs: ["fork", "double_attack"], allowed: "allowed a fork or a double attack", missed: "missed a fork or a double attack"},
  pins: {name: "Pins and skewers", motifs: ["pin", "skewer"], allowed: "ran into a pin or a skewer", missed: "missed a pin or a skewer"},
  discoveries: {name: "Discovered attacks", motifs: ["discovered_attack"], allowed: "allowed a discovered attack", missed: "missed a discovered attack"},
  traps: {name: "Trapped pieces", motifs: ["trapped_piece"], allowed: "let a piece be trapped", missed: "missed a way to trap a piece"},
  defenders: {name: "Removed defenders", motifs: ["removed_defender", "overloaded_defender"],
    allowed: "relied on a defender that could be removed", missed: "missed a way to remove a defender"},
  material: {name: "Calculation errors", motifs: ["material"], allowed: "lost material by force", missed: "missed a way to win material"},
  king: {name: "Attacks on the king", motifs: ["king_attack"], allowed: "exposed the king", missed: "missed an attack on the king"},
  pawns: {name: "Passed pawns", motifs: ["promotion", "passed_pawn"], allowed: "let a passed pawn become dangerous", missed: "missed a chance for a passed pawn"},
  draws: {name: "Drawing resources", motifs: ["stalemate", "repetition", "drawn_ending"], allowed: "let a win become a draw", missed: "missed a way to draw"},
  trades: {name: "Trades", motifs: ["bad_trade"], allowed: "led to a bad trade", missed: "missed a good trade"},
  position: {name: "Positional errors", motifs: ["pawn_structure", "centre", "activity"], allowed: "gave the opponent a better position", missed: "missed a way to improve the position"},
  opening: {name: "Other opening errors", motifs: [], allowed: "went wrong in the opening"},
  endgame: {name: "Other endgame errors", motifs: [], allowed: "went wrong in the endgame"},
}));
const THEME_OF_MOTIF = new Map([...THEMES].flatMap(([theme, {motifs}]) => motifs.flatMap(motif => [[motif, theme], ["missed_" + motif, theme]])));

const themeName = theme => THEMES.get(theme)?.name ?? "Other middlegame errors";
const themeOf = (game, move, ply) => isError(move) ? THEME_OF_MOTIF.get(move.motif) ?? phaseOf(game, ply) : null;
// What an error did, as in "missed a free piece". It is undefined for one that has no theme to teach.
const faultOf = (theme, move) => THEMES.get(theme)?.[THEME_OF_MOTIF.has(move.motif) && move.motif.startsWith("missed_") ? "missed" : "allowed"];

// A theme counts by the points that it cost, times the student's share of what it cost both sides.
// So one that the opponents handle better comes before one that costs everyone alike.
function costliestThemes() {
  const weight = ({student, opponents}) => student.points ** 2 / (student.points + opponents.points);
  return [...tally("theme").values()].filter(row => THEMES.has(row.value) && row.student.points > 0)
    .sort((a, b) => weight(b) - weight(a)).slice(0, LESSON_COUNT);
}

const pointsText = points => fixed(points, points > 0 && points < 0.1 ? 2 : 1);

function lessonSentence({value: theme, student, opponents}, errors) {
  const faults = [...groupBy(errors, ({move}) => faultOf(theme, move))].sort((a, b) => b[1].length - a[1].length)
    .map(([fault, each]) => `${countOf(each.length, "move")} ${fault}`);
  return `${themeName(theme)} cost ${studentName()} ${pointsText(student.points)} points, against ${pointsText(opponents.points)} for the opponents: ${faults.join(", and ")}.`;
}

// The costliest errors, each from another game and another position.
function examplesOf(errors) {
  const examples = [], keyOf = ({game, ply}) => positionKey(mainLineOf(game)[ply - 1]);
  for (const error of [...errors].sort((a, b) => b.move.loss - a.move.loss)) {
    if (examples.length === EXAMPLE_COUNT) break;
    if (examples.every(other => other.game !== error.game && keyOf(other) !== keyOf(error))) examples.push(error);
  }
  return examples;
}

function lesson(row, place) {
  const theme = row.value, errors = errorsOfKind("student", "theme", theme), drills = puzzlesOn([theme]).length;
  return html("section", {class: "card lesson"},
    html("div", {}, html("h2", {}, `${place + 1}. ${themeName(theme)}`), html("p", {}, lessonSentence(row, errors)),
      html("div", {class: "links"},
        drills > 0 ? [html("a", {href: puzzleLink(1, [theme])}, `Solve ${countOf(drills, "puzzle")}`), html("a", {href: worksheetLink([theme])}, "Print a worksheet")]
          : html("span", {class: "faint"}, "None of these makes a clear puzzle."),
        html("a", {href: linkTo("errors", "student", "theme", theme)}, `See ${countOf(errors.length, "position")}`))),
    html("div", {class: "examples"}, examplesOf(errors).map(error => positionCard(error, "position"))));
}

function lessons() {
  const rows = costliestThemes();
  return rows.length > 0 && [rows.map(lesson), faint("A point is one game's worth of winning chances: a move that turns a win into a draw costs half of one.")];
}
