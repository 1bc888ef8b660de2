// The moves of a game, with our verdicts and, apart from them, the input's notes.

// A variation in running text. `show(node, text)` makes each move.
function variationText(first, show) {
  let needsNumber = true;
  return nodesFrom(first).map(node => {
    const text = needsNumber || moverOf(node) === "white" ? labelOf(node) : marked(node);
    needsNumber = node.comment != null || node.others.length > 0;
    return [node.introduction && node.introduction + " ", show(node, text), " ", node.comment && node.comment + " ",
      node.others.map(other => ["(", variationText(other, show), ") "])];
  });
}

function ownNotes(node, show) {
  const line = (name, first) => first && html("div", {class: "line"}, name, variationText(first, show));
  return (verdictOf(node) || node.better) && html("div", {class: "note own " + (node.mark ?? "")},
    html("span", {}, verdictOf(node)), line("Better: ", node.better), line("Punishment: ", node.refutation));
}

function inputNotes(node, show) {
  return (node.glyphs || node.comment || node.others?.length > 0) && html("div", {class: "note given"},
    html("small", {}, "In the input"), " ", node.glyphs && `${node.san} ${glyphsOf(node)} `, html("span", {}, node.comment),
    node.others?.map(other => html("div", {class: "line"}, variationText(other, show))));
}

// Each node gets its `button`.
function moveList(game, go) {
  const [start, ...nodes] = mainLineOf(game);
  const show = (node, text) => node.button = html("button", {onclick: () => go(node)}, text);
  let isInRow = false;
  return html("div", {class: "card moves"}, inputNotes(start, show), nodes.map(node => {
    const notes = [ownNotes(node, show), inputNotes(node, show)].filter(Boolean), isWhites = moverOf(node) === "white";
    const number = !isInRow && [html("span", {}, Math.ceil(node.half / 2)), !isWhites && html("span", {}, "\u2026")];
    isInRow = isWhites && notes.length === 0;
    node.button = html("button", {class: node.mark ?? "", onclick: () => go(node)}, marked(node), html("small", {}, evalOf(node)));
    return [number, node.button, notes];
  }));
}
