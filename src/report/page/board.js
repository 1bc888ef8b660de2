// Draws a position. It knows no rules: each move comes as the squares that it changes.
function menAfter(game, ply) {
  const men = new Map();
  for (const changes of [game.start, ...game.moves.slice(0, ply).map(move => move.changes)]) {
    for (const [, square, man] of changes.matchAll(/(..)(.)/g)) man === "." ? men.delete(square) : men.set(square, man);
  }
  return men;
}

function board(game, ply, isFlipped) {
  const corner = square => {
    const file = "abcdefgh".indexOf(square[0]), rank = square[1] - 1;
    return {x: 100 * (isFlipped ? 7 - file : file), y: 100 * (isFlipped ? rank : 7 - rank)};
  };
  const tile = (square, kind) => svg("rect", {...corner(square), width: 100, height: 100, class: kind});

  function arrow(squares, kind) {
    const from = corner(squares.slice(0, 2)), to = corner(squares.slice(2));
    const length = Math.hypot(to.x - from.x, to.y - from.y) - 12;
    const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    return svg("path", {class: "arrow " + kind, "data-move": squares,
      d: `M14 -7H${length - 34}v-15L${length} 0l-34 22v-15H14z`,
      transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})`});
  }

  const squares = [..."abcdefgh"].flatMap((file, f) => [1, 2, 3, 4, 5, 6, 7, 8].map(rank => {
    const {x, y} = corner(file + rank);
    const [own, other] = (f + rank) % 2 ? ["dark", "light"] : ["light", "dark"];
    return [tile(file + rank, own),
      x === 0 && svg("text", {x: 4, y: y + 18, class: other}, rank),
      y === 700 && svg("text", {x: x + 86, y: 795, class: other}, file)];
  }));
  const move = game.moves[ply - 1] ?? {};
  return svg("svg", {class: "board", viewBox: "0 0 800 800", role: "img", "aria-label": "The board"}, squares,
    move.played && [tile(move.played.slice(0, 2), "last"), tile(move.played.slice(2), "last")],
    [...menAfter(game, ply)].map(([square, man]) => svg("use", {...corner(square), href: "#man-" + man.toLowerCase(),
      class: man < "a" ? "white" : "black", "data-man": man + square})),
    move.played && arrow(move.played, move.judgement ?? "played"),
    move.best && move.best !== move.played && arrow(move.best, "best"));
}
