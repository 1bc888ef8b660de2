// A student's own errors, to be solved on the board.
const PROMOTIONS = {q: "Queen", r: "Rook", b: "Bishop", n: "Knight"};
const solvedPuzzles = new Set();
let allPuzzles;

// One for each position, as in the table of puzzles.
function puzzleList() {
  allPuzzles ??= [...groupBy(data.games.flatMap(game => game.puzzles.map(puzzle => ({...puzzle, game, start: mainLineOf(game)[puzzle.ply]}))),
    puzzle => positionKey(puzzle.start)).values()].map(([first]) => first);
  return allPuzzles;
}

function puzzleView(number) {
  const puzzles = puzzleList(), index = (Number(number) || 1) - 1, puzzle = puzzles[index];
  if (!puzzle) return faint("There is no such puzzle.");
  const {game, start} = puzzle, error = start.next, legal = puzzle.legal.split(" ");
  const accepted = puzzle.accepted.map(step => nodeAfter(start, {step}));
  const stage = html("div", {class: "solving"}), answer = html("div", {class: "card answer", "aria-live": "polite"});
  // The puzzle's search of every move may overrule the game's.
  const named = betterThan(error), isOverruled = named && !accepted.some(each => each.uci === named.uci);
  const correction = isOverruled && html("p", {}, `The game's notes name ${named.san}, but a search of every move found a better one.`);
  let from = null, isOver = false;

  const draw = (node = start, arrows = []) => stage.replaceChildren(board(node, game.student, arrows, from));
  const say = (...content) => answer.replaceChildren(html("div", {}, content));

  function end(heading, node, arrows) {
    isOver = true;
    from = null;
    draw(node, arrows);
    const [best, ...others] = accepted.map(each => each.san);
    say(heading, html("p", {}, `The best move is ${best}.`, others.length > 0 && ` About as good: ${others.join(", ")}.`), correction,
      html("p", {}, html("a", {href: gameLink(game, error.ply)}, "In the game: " + labelOf(error)), " ", verdictOf(error)?.replace(/ \S+ was best\.$/, "")));
  }

  function play(uci) {
    const node = accepted.find(each => each.uci === uci);
    if (node) {
      solvedPuzzles.add(index);
      return end(html("b", {class: "good"}, `Correct: ${node.san}`), node);
    }
    draw(start, [[{uci}, "blunder"]]);
    say(html("b", {class: "blunder"}, uci === error.uci ? "That is the move of the game." : "There is a better move."),
      uci === named?.uci && correction, faint("Try again."));
  }

  // A move is two clicks, or a drag.
  function touch(event) {
    const square = document.elementFromPoint(event.clientX, event.clientY)?.dataset.square;
    if (isOver || !square) return;
    const moves = from ? legal.filter(uci => uci.startsWith(from + square)) : [];
    if (moves.length === 0 && event.type === "pointerup") return;
    from = moves.length === 0 && legal.some(uci => uci.startsWith(square)) ? square : null;
    if (moves.length === 1) return play(moves[0]);
    draw();
    if (moves.length > 1) say("Promote to", controls(moves.map(uci => ({name: PROMOTIONS[uci[4]], act: () => play(uci)})), "minor"));
  }
  stage.addEventListener("pointerdown", touch);
  stage.addEventListener("pointerup", touch);

  const open = other => { if (puzzles[other]) location.hash = linkTo("puzzles", other + 1); };
  draw();
  say(faint("Click or drag a piece to move it."));
  return html("div", {class: "game puzzle"}, stage, html("div", {class: "side"},
    card(`Puzzle ${index + 1} of ${count(puzzles.length)}`,
      html("p", {}, `${sentence(game.student)} to move. You played ${error.san}: find the move that you should have played.`),
      faint(`${gameCaption(game)}. Solved so far: ${count(solvedPuzzles.size)}.`)), answer,
    controls([{name: "Previous puzzle", keys: ["p", "ArrowLeft"], act: () => open(index - 1)},
      {name: "Show the solution", keys: ["s"], act: () => end(html("b", {}, "Solution"), start, accepted.map(node => [node, "best"]))},
      {name: "Next puzzle", keys: ["n", "ArrowRight"], act: () => open(index + 1)}], "minor")));
}
