// Draws a position as `side` sees it. An arrow is a node, whose move it shows, and a kind.
function board(node, side, arrows = [], chosenSquare = null) {
  const corner = square => {
    const file = "abcdefgh".indexOf(square[0]), rank = square[1] - 1;
    return side === "black" ? {x: 100 * (7 - file), y: 100 * rank} : {x: 100 * file, y: 100 * (7 - rank)};
  };
  const tile = (square, kind) => svg("rect", {...corner(square), width: 100, height: 100, class: kind, "data-square": square});

  function arrow([move, kind]) {
    if (!move?.uci) return null;
    const from = corner(move.uci.slice(0, 2)), to = corner(move.uci.slice(2));
    const length = Math.hypot(to.x - from.x, to.y - from.y) - 12;
    const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    return svg("path", {class: "arrow " + kind, "data-move": move.uci,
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
  return svg("svg", {class: "board", viewBox: "0 0 800 800", role: "img", "aria-label": `The board, from ${sentence(side)}'s side`}, squares,
    node.uci ? [tile(node.uci.slice(0, 2), "last"), tile(node.uci.slice(2, 4), "last")] : null,
    chosenSquare && tile(chosenSquare, "picked"),
    [...menOf(node)].map(([square, man]) => svg("use", {...corner(square), href: "#man-" + man.toLowerCase(),
      class: man < "a" ? "white" : "black", "data-man": man + square})),
    arrows.map(arrow));
}

// The position before a move, with that move and any better one.
const diagram = (node, side) => board(node.parent, side, [[node, node.mark ?? "played"], [betterThan(node), "best"]]);
