// The positions and games behind each of a student's figures.
const linkTo = (...parts) => "#" + parts.map(encodeURIComponent).join("/");

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (key != null) (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

const phaseOf = (game, ply) => ply > (game.endgame_ply ?? Infinity) ? "endgame" : ply > (game.middlegame_ply ?? Infinity) ? "middlegame" : "opening";

// The ways to sort moves. Each gets the game, the move and its ply, and gives null where it cannot say.
const MOVE_KINDS = {
  mark: (_game, move) => move.mark,
  theme: (game, move, ply) => themeOf(game, move, ply),
  phase: (game, _move, ply) => phaseOf(game, ply),
  clock: (_game, move) => move.clock == null ? null : clockBandNames()[data.totals.clock_bands.filter(limit => move.clock >= limit).length],
};

const kindName = (kind, value) => kind === "theme" ? themeName(value) : sentence(value);

// For every move with an eval or a mark. It makes no trees, which would be slow for thousands of games.
function forEachMove(visit) {
  for (const game of data.games) {
    game.moves.forEach((move, i) => {
      if (move.eval != null || move.mark) visit(game, move, i + 1, moverOf({half: game.first_ply + i + 1}) === game.student ? "student" : "opponents");
    });
  }
}

function errorsWhere(test) {
  const errors = [];
  forEachMove((game, move, ply, whose) => isError(move) && test(game, move, ply, whose) && errors.push({game, move, ply}));
  return errors;
}

const errorsOfKind = (whose, kind, value) => errorsWhere((game, move, ply, mover) => mover === whose && MOVE_KINDS[kind](game, move, ply) === value);

const opponentOf = game => game[otherSide(game.student)] ?? sentence(otherSide(game.student));
const gameCaption = game => [`Game ${game.game} against ${opponentOf(game)}`, game.date].filter(Boolean).join(", ");

function positionCard({game, ply}, kind) {
  const node = mainLineOf(game)[ply];
  return html("a", {class: kind, href: gameLink(game, ply)}, diagram(node, game.student),
    html("b", {class: node.mark}, labelOf(node)), node.clock != null && html("span", {class: "faint"}, ` with ${clockText(node.clock)} left`),
    html("p", {}, verdictOf(node)), faint(gameCaption(game)));
}

function positionGrid(title, errors) {
  const BATCH = 48, grid = html("div", {class: "positions"});
  const more = html("button", {class: "card more", onclick: showMore}, "Show more");
  function showMore() {
    grid.append(...errors.slice(grid.children.length, grid.children.length + BATCH).map(error => positionCard(error, "card position")));
    more.hidden = grid.children.length === errors.length;
  }
  showMore();
  return [html("h1", {}, title), faint(countOf(errors.length, "position")), grid, more];
}

function errorsView(whose, kind, value) {
  if (!Object.hasOwn(MOVE_KINDS, kind) || !value) return faint("There is no such list.");
  const errors = errorsOfKind(whose, kind, value);
  const subject = (kind === "clock" ? "time left " : "") + kindName(kind, value).toLowerCase();
  return positionGrid(`Errors of ${whose === "student" ? studentName() : "the opponents"}: ${subject}`, errors.sort((a, b) => b.move.loss - a.move.loss));
}

// The same error in the same position of an opening, in two games or more. The most frequent come first.
function repeatedErrors() {
  const errors = errorsWhere((game, _move, ply, whose) => whose === "student" && phaseOf(game, ply) === "opening");
  const bySquares = [...groupBy(errors, ({move}) => move.step.split(" ")[1]).values()].filter(group => group.length > 1).flat();
  const keyOf = ({game, ply}) => positionKey(mainLineOf(game)[ply - 1]) + mainLineOf(game)[ply].uci;
  return [...groupBy(bySquares, keyOf).values()].filter(group => gamesIn(group) > 1).sort((a, b) => gamesIn(b) - gamesIn(a));
}

const gamesIn = errors => new Set(errors.map(error => error.game)).size;
const repeatedView = index => positionGrid("An opening mistake that comes back", repeatedErrors()[index] ?? []);

const scoreOf = game => ({"1/2-1/2": "drawn", "1-0": game.student === "white" ? "won" : "lost", "0-1": game.student === "black" ? "won" : "lost"})[game.result];

// The ways to sort games.
const GAME_KINDS = {
  result: scoreOf,
  opening: game => `${game.opening?.split(/[:,]/)[0] ?? game.eco ?? "Unnamed openings"} as ${sentence(game.student)}`,
  day: game => game.date,
  month: game => game.date?.slice(0, 7),
  year: game => game.year?.toString(),
};

function selectionView(kind, value) {
  if (!Object.hasOwn(GAME_KINDS, kind)) return faint("There is no such list.");
  return [html("h1", {}, `Games: ${value}`), gameTable({filter: ""}, data.games.filter(game => GAME_KINDS[kind](game) === value))];
}
