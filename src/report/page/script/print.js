// A game as it is printed: all of its moves, with a diagram at each turning point.
const MOST_DIAGRAMS = 8;

// Paper has no way to unfold rows.
addEventListener("beforeprint", () => {
  for (const rows of document.querySelectorAll("details")) rows.open = true;
});

// The game's own turning point, and the costliest of its other serious errors and fine moves.
function turningPoints(game) {
  const weight = node => node.ply === game.turning_ply ? 1000 : node.loss ?? 20;
  const isNotable = node => node.ply === game.turning_ply || ["mistake", "blunder", "brilliant"].includes(node.mark);
  return new Set(mainLineOf(game).filter(isNotable).sort((a, b) => weight(b) - weight(a)).slice(0, MOST_DIAGRAMS));
}

function printedGame(game) {
  const main = mainLineOf(game), points = turningPoints(game), side = game.student ?? "white";
  const show = (_node, text) => html("span", {class: "move"}, text);
  const figure = (drawing, caption) => html("figure", {}, drawing, html("figcaption", {}, caption));
  let needsNumber = true;
  return html("article", {class: "printed"},
    html("h1", {}, SIDES.map(each => [game[each] ?? sentence(each), game[each + "_rating"] && ` (${game[each + "_rating"]})`].filter(Boolean).join("")).join(" \u2013 "), "\u2003", game.result),
    html("div", {class: "columns"}, inputNotes(main[0], show), main.slice(1).map(node => {
      const notes = [ownNotes(node, show), inputNotes(node, show)].filter(Boolean);
      const text = needsNumber || points.has(node) || moverOf(node) === "white" ? labelOf(node) : marked(node);
      needsNumber = notes.length > 0;
      return [points.has(node) && figure(diagram(node, side), "Before " + labelOf(node)), html("b", {class: "move"}, text), " ", notes];
    }), html("b", {}, game.result), figure(board(main.at(-1), side), "The final position")));
}
