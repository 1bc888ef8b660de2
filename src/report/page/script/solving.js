// One puzzle, to be solved on the board.
const PROMOTIONS = {q: "Queen", r: "Rook", b: "Bishop", n: "Knight"};
const solvedPuzzles = new Set();

// The positions in which the solver is to move, each with its right moves and the lines that refute the others.
function turnsOf(puzzle) {
  const line = nodesFrom(solutionOf(puzzle));
  return [puzzle, ...puzzle.sequel ?? []].map((turn, i) => {
    const start = line[2 * i].parent;
    return {start, legal: turn.legal.split(" "), accepted: turn.accepted.map(step => nodeAfter(start, {step})),
      refutations: (turn.refutations ?? []).map(([score, ...steps]) => ({score, move: lineFrom(start, steps)}))};
  });
}

// `score` is the solver's eval after a wrong move.
function outcomeText(score, puzzle) {
  if (score.startsWith("#-")) return "you get mated";
  if (puzzle.mate && !(score < 0.4)) return `it is no longer mate in ${puzzle.mate}`;
  const limits = [[-3, "you are lost"], [-1.2, "you are clearly worse"], [-0.4, "you are slightly worse"], [0.4, "the game is level"]];
  return limits.find(([limit]) => score < limit)?.[1] ?? "you keep only part of your advantage";
}

function hintText(puzzle, turn) {
  const error = puzzle.start.next, fault = turn.start === puzzle.start && THEME_OF_MOTIF.has(error.motif) && faultOf(puzzle.theme, error);
  const {san} = turn.accepted[0], kind = /[+#]/.test(san) ? "a check" : san.includes("x") ? "a capture" : "a move that neither checks nor captures";
  return [fault && `In the game, ${error.san} ${fault}.`, `Look for ${kind}.`].filter(Boolean).join(" ");
}

function puzzleSolver(puzzle) {
  const {game} = puzzle, error = puzzle.start.next, turns = turnsOf(puzzle), opponent = sentence(otherSide(game.student));
  const stage = html("div", {class: "solving"}), answer = html("div", {class: "card answer", "aria-live": "polite"});
  let turn = turns[0], from = null, hints = 0, isOver = false;

  const draw = (node = turn.start, arrows = []) => stage.replaceChildren(board(node, game.student, arrows, from));
  const say = (...content) => answer.replaceChildren(html("div", {}, content));
  const show = (node, text) => html("button", {onclick() { from = null; draw(node); }}, text);

  function end(heading, node, arrows) {
    isOver = true;
    from = null;
    draw(node, arrows);
    say(heading, html("p", {}, solutionText(puzzle, show)),
      html("p", {}, html("a", {href: gameLink(game, error.ply)}, "In the game: " + labelOf(error)), " ", verdictOf(error)));
  }

  function accept(node) {
    const heading = html("b", {class: "good"}, `Correct: ${node.san}`), next = node === turn.accepted[0] && turns[turns.indexOf(turn) + 1];
    if (!next) {
      solvedPuzzles.add(puzzle);
      return end(heading, node);
    }
    turn = next;
    hints = 0;
    draw();
    say(heading, html("p", {}, `${opponent} answers ${turn.start.san}. Find the next move.`));
  }

  function refuse(uci) {
    const {score, move} = turn.refutations.find(each => each.move.uci === uci) ?? {};
    const isGames = turn === turns[0] && uci === error.uci;
    move ? draw(move, [[move.next, "punishment"]]) : draw(turn.start, [[{uci}, "blunder"]]);
    say(html("b", {class: "blunder"}, isGames ? "That is the move of the game." : "There is a better move."),
      move && html("p", {}, `After ${move.san}`, move.next ? `, ${opponent} answers ${move.next.san}, and ` : " ", outcomeText(score, puzzle), "."),
      move?.next && html("p", {class: "line"}, variationText(move, show)), faint("Touch the board to try again."));
  }

  function play(uci) {
    const node = turn.accepted.find(each => each.uci === uci);
    node ? accept(node) : refuse(uci);
  }

  // The second hint picks up the piece.
  function hint() {
    if (isOver) return;
    hints += 1;
    from = hints > 1 ? turn.accepted[0].uci.slice(0, 2) : null;
    draw();
    say(html("b", {}, "Hint"), html("p", {}, hintText(puzzle, turn)), from ? html("p", {}, `Move the piece on ${from}.`) : faint("Ask again to see which piece moves."));
  }

  // A move is two clicks, or a drag.
  function touch(event) {
    const square = document.elementFromPoint(event.clientX, event.clientY)?.dataset.square;
    if (isOver || !square) return;
    const moves = from ? turn.legal.filter(uci => uci.startsWith(from + square)) : [];
    if (moves.length === 0 && event.type === "pointerup") return;
    from = moves.length === 0 && turn.legal.some(uci => uci.startsWith(square)) ? square : null;
    if (moves.length === 1) return play(moves[0]);
    draw();
    if (moves.length > 1) say("Promote to", controls(moves.map(uci => ({name: PROMOTIONS[uci[4]], act: () => play(uci)})), "minor"));
  }
  stage.addEventListener("pointerdown", touch);
  stage.addEventListener("pointerup", touch);

  draw();
  say(faint("Click or drag a piece to move it."));
  return {stage, answer, hint, giveUp: () => end(html("b", {}, "Solution"), turn.start, turn.accepted.map(node => [node, "best"]))};
}

function puzzleView(number, choice) {
  const themes = themesIn(choice), puzzles = puzzlesOn(themes), index = (Number(number) || 1) - 1, puzzle = puzzles[index];
  const chooser = themeChooser(themes, chosen => puzzleLink(1, chosen));
  if (!puzzle) return [chooser, faint("There is no such puzzle.")];
  const {stage, answer, hint, giveUp} = puzzleSolver(puzzle);
  const open = other => { if (puzzles[other]) location.hash = puzzleLink(other + 1, themes); };
  return [html("div", {class: "game puzzle"}, stage, html("div", {class: "side"},
    card(`Puzzle ${index + 1} of ${count(puzzles.length)}`, html("p", {}, taskOf(puzzle)),
      faint(`${gameCaption(puzzle.game)}. Solved so far: ${count(puzzles.filter(each => solvedPuzzles.has(each)).length)}.`)), answer,
    controls([{sign: "\u2039 Puzzle", name: "Previous puzzle", keys: ["p", "ArrowLeft"], act: () => open(index - 1)},
      {name: "Hint", keys: ["h"], act: hint}, {sign: "Solution", name: "Show the solution", keys: ["s"], act: giveUp},
      {sign: "Puzzle \u203A", name: "Next puzzle", keys: ["n", "ArrowRight"], act: () => open(index + 1)}], "minor"))),
    html("div", {class: "card choice"}, chooser, html("a", {href: worksheetLink(themes)}, "Print these as a worksheet"))];
}
