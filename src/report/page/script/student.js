// The overview of a page that is about one player.
const WINNING_CHANCES = 80;
const MOST_ROWS = 10;

function studentName() {
  const names = [...groupBy(data.games, game => game[game.student])].sort((a, b) => b[1].length - a[1].length);
  return names[0]?.[0] ?? "The student";
}

// The first rows, and the rest on request.
function folded(rows, draw, most = MOST_ROWS) {
  return [draw(rows.slice(0, most)),
    rows.length > most && html("details", {}, html("summary", {}, `${count(rows.length - most)} more`), draw(rows.slice(most)))];
}

function openingResults(side) {
  const openings = [...groupBy(data.games.filter(game => game.student === side), GAME_KINDS.opening)].sort((a, b) => b[1].length - a[1].length);
  if (openings.length === 0) return faint("No games.");
  const kinds = [["Won", colorOf("good")], ["Drawn", "#a5a19a"], ["Lost", colorOf("blunder")]];
  return [legend(kinds), folded(openings.map(([name, games]) => {
    const parts = kinds.map(([result, color]) => [games.filter(game => scoreOf(game) === result.toLowerCase()).length, color]);
    return {name: name.slice(0, name.lastIndexOf(" as ")), href: linkTo("selection", "opening", name), parts,
      width: games.length / openings[0][1].length, total: `+${parts[0][0]} =${parts[1][0]} \u2212${parts[2][0]}`};
  }), bars)];
}

// For each value of a kind of move, the moves, the errors and the points that those cost, for both sides.
// However often the chances swing, one game costs at most a point in each row.
function tally(kind) {
  const rows = new Map();
  forEachMove((game, move, ply, whose) => {
    const value = MOVE_KINDS[kind](game, move, ply);
    if (value == null) return;
    if (!rows.has(value)) rows.set(value, {value, student: {moves: 0, errors: 0, points: 0}, opponents: {moves: 0, errors: 0, points: 0}});
    const sums = rows.get(value)[whose];
    sums.moves += 1;
    sums.errors += isError(move);
    if (!move.loss) return;
    if (sums.game !== game) Object.assign(sums, {game, mostPoints: sums.points + 1});
    sums.points = Math.min(sums.points + move.loss / 100, sums.mostPoints);
  });
  return rows;
}

// A bar for each side in each row. `size` and `label` get one side's sums.
function comparison(kind, rows, size, label) {
  const sides = ["student", "opponents"];
  const largest = Math.max(0.01, ...rows.flatMap(row => sides.map(whose => size(row[whose]))));
  const cell = (row, whose) => html("a", {class: whose, href: linkTo("errors", whose, kind, row.value)},
    html("i", {style: `width:${55 * size(row[whose]) / largest}%`}), label(row[whose]));
  return [legend([[studentName(), colorOf("accent")], ["Opponents", "#a5a19a"]]),
    folded(rows, shown => html("div", {class: "pairs"}, shown.map(row =>
      [html("span", {}, kindName(kind, row.value)), html("div", {}, sides.map(whose => cell(row, whose)))])), 6)];
}

// Errors in 100 moves, for the values of a kind in their `order`.
function rateChart(kind, order, ifEmpty) {
  const found = tally(kind), rows = order.map(value => found.get(value)).filter(Boolean);
  const rate = ({moves, errors}) => 100 * errors / Math.max(moves, 1);
  return rows.length === 0 ? faint(ifEmpty) : comparison(kind, rows, rate,
    sums => [count(sums.errors), sums.moves > 0 && html("small", {}, ` (${fixed(rate(sums), 0)}% of ${count(sums.moves)})`)]);
}

function themeChart() {
  const rows = [...tally("theme").values()].sort((a, b) => b.student.points - a.student.points);
  return comparison("theme", rows, sums => sums.points, sums => [pointsText(sums.points), html("small", {}, ` (${countOf(sums.errors, "error")})`)]);
}

function repeatedChart() {
  const groups = repeatedErrors().map((errors, index) => ({errors, index}));
  if (groups.length === 0) return faint("No opening mistake was made in two games.");
  return folded(groups, shown => html("div", {class: "positions small"}, shown.map(({errors, index}) => {
    const [{game, ply}] = errors, node = mainLineOf(game)[ply];
    // Only a search names the better move here. Without one, the input's variation may be anyone's.
    const better = node.best && betterThan(node);
    return html("a", {class: "position", href: linkTo("repeated", index)}, board(node.parent, game.student, [[node, node.mark], [better, "best"]]),
      html("b", {class: node.mark}, labelOf(node)), ` in ${countOf(gamesIn(errors), "game")}`, better && html("p", {}, `Better: ${better.san}`),
      faint(game.opening?.split(/[:,]/)[0] ?? ""));
  })), 6);
}

// The games that were not won from a winning position, each with the first error from the last such position on.
function gamesLetGo() {
  return data.games.filter(game => ["drawn", "lost"].includes(scoreOf(game))).flatMap(game => {
    const chances = move => game.student === "white" ? move.win : 100 - move.win;
    const isStudents = i => moverOf({half: game.first_ply + i + 1}) === game.student;
    const isWon = (move, i) => !isStudents(i) && chances(move) >= WINNING_CHANCES;
    const last = game.moves.findLastIndex(isWon);
    if (last < 0) return [];
    const peak = game.moves.filter(isWon).reduce((best, move) => chances(move) > chances(best) ? move : best);
    const error = game.moves.findIndex((move, i) => i > last && isStudents(i) && isError(move));
    // Without an error, the game may have ended there, as on time.
    return [{game, ply: error < 0 ? Math.min(last + 2, game.plies) : error + 1, peak, chances: chances(peak)}];
  }).sort((a, b) => b.chances - a.chances);
}

function letGoChart() {
  const games = gamesLetGo();
  if (games.length === 0) return faint("Every winning position was won.");
  const lead = peak => peak.eval.startsWith("#") ? "Mate in " + Math.abs(peak.eval.slice(1)) : "+" + fixed(Math.abs(peak.eval));
  return folded(games, shown => html("div", {class: "scroll"}, html("table", {},
    html("tr", {}, ["Against", "At best", "Let go at", "Result"].map(name => html("th", {class: "words"}, name))),
    shown.map(({game, ply, peak}) => html("tr", {}, [opponentOf(game), lead(peak), html("a", {href: gameLink(game, ply)}, labelOf(mainLineOf(game)[ply])),
      sentence(scoreOf(game)) + (game.outcome === "time" ? " on time" : "")].map(cell => html("td", {class: "words"}, cell)))))));
}

function trendChart() {
  const MOST_POINTS = 40;
  const accuracyOf = game => game[game.student + "_accuracy"];
  const games = data.games.filter(game => accuracyOf(game) != null);
  const groupings = ["day", "month", "year"].map(kind => [kind, [...groupBy(games, GAME_KINDS[kind])].sort((a, b) => a[0].localeCompare(b[0]))]);
  const dated = periods => sum(periods.map(([, each]) => each.length));
  // The finest periods that hold a few games each. Failing that, the coarsest that show a change.
  const usable = groupings.filter(([, periods]) => periods.length > 1 && periods.length <= MOST_POINTS && 2 * dated(periods) > dated(groupings[2][1]));
  const [kind, periods] = usable.find(([, each]) => dated(each) >= 3 * each.length) ?? usable.at(-1) ?? groupings[2];
  if (periods.length === 0) return faint("These games have no dates, or no evals.");
  const means = periods.map(([, each]) => sum(each.map(accuracyOf)) / each.length);
  return [faint(`Mean accuracy for each ${kind} with games. A hollow point is one game.`),
    accuracyPlot(periods.map(([name]) => name), means, (x, y) => {
      const points = periods.map(([name, each], i) => ({name, games: each.length, x: x(i), y: y(means[i]), mean: means[i]}));
      return [lineThrough(points, colorOf("accent")), points.map(point => svg("a", {href: linkTo("selection", kind, point.name)},
        svg("circle", {cx: point.x, cy: point.y, r: 5, stroke: colorOf("accent"), fill: colorOf(point.games > 1 ? "accent" : "card")},
          svg("title", {}, `${point.name}: ${fixed(point.mean)}% in ${countOf(point.games, "game")}`))))];
    })];
}

function studentOverview() {
  const {games, results, accuracy, errors} = data.totals;
  if (games === 0) return faint("No game has the player whom --student names.");
  const isSearched = data.games.some(game => game.moves.some(move => move.best));
  return [html("h1", {}, studentName()), isSearched && lessons(),
    figures([["Games", count(games), "#games"], ...["won", "drawn", "lost"].map((name, i) => [sentence(name), count(results[i]), linkTo("selection", "result", name)]),
      ["Accuracy", accuracy == null ? "\u2013" : fixed(accuracy) + "%", "#games"],
      ...["Inaccuracies", "Mistakes", "Blunders"].map((name, i) => [name, count(errors[i]), linkTo("errors", "student", "mark", JUDGEMENTS[i])])]),
    gamesLeftOut(),
    html("div", {class: "charts"},
      SIDES.map(side => card(`Results by opening, as ${sentence(side)}`, openingResults(side))),
      isSearched && card("Points lost by theme", themeChart()),
      card("Errors by time left", rateChart("clock", clockBandNames(), "These games have no clock times.")),
      card("Errors by phase", rateChart("phase", PHASES, "These games have no evals.")),
      card("Trend by date", trendChart()), card("Repeated opening mistakes", repeatedChart()), card("Won games let go", letGoChart()))];
}
