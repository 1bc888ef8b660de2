// One game: the board, the moves, the eval graph and the facts.
const gameLink = (game, ply) => `#game/${game.game}` + (ply == null ? "" : "/" + ply);

function graph(game, cursor, go) {
  const main = mainLineOf(game), last = Math.max(game.plies, 1);
  const left = ply => `left:${100 * ply / last}%`;
  const points = main.map(node => [node.ply, 100 - node.win]).join(" ");
  const starts = [0, game.middlegame_ply, game.endgame_ply];
  // A label is cut to the width of its phase.
  const label = (ply, p) => {
    const end = starts.slice(p + 1).find(start => start != null) ?? last, name = sentence(PHASES[p]);
    return ply != null && end > ply && html("span", {class: "phase", title: name, style: `${left(ply)};width:${100 * (end - ply) / last}%`}, name);
  };
  return html("div", {class: "card graph", onclick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    go(main[Math.round((event.clientX - box.left) / box.width * last)]);
  }},
    svg("svg", {viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": "White's chances"},
      svg("polygon", {points: `0,100 ${points} ${last},100`, fill: "#f6f4f0"}),
      svg("path", {d: `M0 50H${last}`, stroke: "#999"})),
    starts.map(label),
    cursor,
    main.map(node => MARK_GLYPHS[node.mark] && html("i", {class: node.mark, style: `${left(node.ply)};top:${100 - node.win}%`})));
}

function gameFacts(game) {
  const main = mainLineOf(game);
  const link = ply => ply != null && ply <= game.plies && html("a", {href: gameLink(game, ply)}, labelOf(main[ply]));
  const after = plies => plies != null && link(plies + 1);
  const site = /^https?:\/\//.test(game.url ?? "") ? html("a", {href: game.url, target: "_blank", rel: "noopener noreferrer"}, game.url) : game.site;
  const facts = [["Event", [game.event, game.date ?? game.year].filter(Boolean).join(", ")], ["Site", site],
    ["Opening", [game.eco, game.opening].filter(Boolean).join(" ")], ["Leaves theory", after(game.theory_plies)],
    ["Middlegame", after(game.middlegame_ply)], ["Endgame", after(game.endgame_ply)], ["Turning point", link(game.turning_ply)],
    ["Result", `${game.result}, ${sentence(game.outcome).toLowerCase()}`], ["Notes", game.is_cut && "Too long for this page, and cut short"]];
  const row = (name, value, kind = "") => html("tr", {class: kind}, html("td", {class: "words"}, name), SIDES.map(side => html("td", {}, value(side))));
  const share = key => side => game[side + key] == null ? "" : fixed(game[side + key], 0) + "%";
  const errors = mark => side => game[side + "_accuracy"] == null ? "" : main.filter(node => node.mark === mark && moverOf(node) === side).length;
  return html("div", {class: "facts"},
    html("div", {class: "card"}, html("dl", {}, facts.map(([name, value]) => value ? [html("dt", {}, name), html("dd", {}, value)] : null))),
    html("div", {class: "card scroll"}, html("table", {},
      html("tr", {}, html("th"), SIDES.map(side => html("th", {}, game[side] ?? sentence(side)))),
      row("Accuracy", share("_accuracy")), PHASES.map(phase => row("\u2003" + sentence(phase), share(`_${phase}_accuracy`))),
      row("Centipawn loss", side => fixed(game[side + "_acpl"], 0)),
      ["Inaccuracies", "Mistakes", "Blunders"].map((name, i) => row(name, errors(JUDGEMENTS[i]), JUDGEMENTS[i])))));
}

function clockOf(game, side, node) {
  for (; node.parent; node = node.parent) if (node.clock != null && moverOf(node) === side) return node.clock;
  return game.moves.some(move => move.clock != null) ? game.seconds : null;
}

function playerBar(game, side, node) {
  const accuracy = game[side + "_accuracy"], clock = clockOf(game, side, node);
  return html("div", {class: "player"},
    html("span", {}, html("b", {}, game[side] ?? sentence(side)), " ", html("span", {class: "faint"}, game[side + "_rating"])),
    accuracy != null && html("span", {class: "faint"}, fixed(accuracy, 0) + "% accuracy"),
    clock != null && html("span", {class: "clock"}, clockText(clock)));
}

// The better move belongs to the position before an error, and the punishment to the one after it.
function arrowsOn(node) {
  if (node.ply == null) return [[node.next, "played"]];
  return [[isError(node) && node, node.mark], [punishmentOf(node), "punishment"], [betterThan(node.next), "best"]];
}

function verdictPanel(node) {
  const better = node.ply != null && betterThan(node.next);
  const hint = better && `The green arrow is ${better.san}, which is better than the next move.`;
  if (!node.parent) return [html("b", {}, "Start"), faint(hint || "The arrow keys step through the game, and N goes to the next error.")];
  if (node.ply == null) return [html("b", {}, labelOf(node)), faint("In a variation. Escape goes back to the game.")];
  const words = verdictOf(node) ?? (node.mark === "book" && "Book move.");
  return [html("b", {class: node.mark ?? ""}, labelOf(node)), html("b", {}, evalOf(node)), words && html("p", {}, words), hint && faint(hint)];
}

// Where the browser refuses, the text is shown to be copied by hand.
async function copy(name, text, panel) {
  try {
    await navigator.clipboard.writeText(text);
    panel.replaceChildren(faint(`Copied the ${name}.`));
  } catch {
    const field = html("textarea", {readonly: "", "aria-label": name}, text);
    panel.replaceChildren(field);
    field.select();
  }
}

function gameView(number, startPly) {
  const index = data.games.findIndex(entry => entry.game === Number(number)), game = data.games[index];
  if (!game) return faint("That game is not on this page.");
  const main = mainLineOf(game);
  const stage = html("div", {class: "players"}), verdict = html("div", {class: "card verdict", "aria-live": "polite"});
  const cursor = html("span", {class: "cursor"}), moves = moveList(game, go);
  let node = main[0], side = game.student ?? "white";
  const inGame = () => { let at = node; while (at.ply == null) at = at.parent; return at; };

  function go(target) {
    if (!target) return;
    node.button?.classList.remove("chosen");
    node = target;
    const {ply, win} = inGame();
    history.replaceState(null, "", gameLink(game, ply));
    const gauge = html("div", {class: "gauge " + side}, node.ply != null && html("div", {style: `height:${win}%`}));
    stage.replaceChildren(playerBar(game, otherSide(side), node), html("div", {class: "stage"}, gauge, board(node, side, arrowsOn(node))), playerBar(game, side, node));
    cursor.style.left = `min(${100 * ply / Math.max(game.plies, 1)}%, 100% - 2px)`;
    verdict.replaceChildren(html("div", {}, verdictPanel(node)));
    node.button?.classList.add("chosen");
    if (node.button || !node.parent) moves.scrollTop = node.button ? node.button.offsetTop - moves.clientHeight / 3 : 0;
  }

  const errors = main.filter(each => isError(each) && (!game.student || moverOf(each) === game.student));
  const open = other => { if (other) location.hash = gameLink(other); };
  const steps = controls([
    {sign: "\u00AB", name: "First", keys: ["Home", "ArrowUp"], act: () => go(main[0])},
    {sign: "\u2039", name: "Back", keys: ["ArrowLeft"], act: () => go(node.parent)},
    {sign: "\u203A", name: "Forward", keys: ["ArrowRight"], act: () => go(node.next)},
    {sign: "\u00BB", name: "Last", keys: ["End", "ArrowDown"], act: () => go(main.at(-1))},
    {sign: "\u2039?", name: "Previous error", keys: ["p"], act: () => go(errors.findLast(error => error.ply < inGame().ply))},
    {sign: "?\u203A", name: "Next error", keys: ["n"], act: () => go(errors.find(error => error.ply > inGame().ply))},
    {sign: "\u21C5", name: "Flip", keys: ["f"], act: () => { side = otherSide(side); go(node); }}]);
  const more = controls([
    {sign: "\u2039 Game", name: "Previous game", keys: ["["], act: () => open(data.games[index - 1])},
    {sign: "Game \u203A", name: "Next game", keys: ["]"], act: () => open(data.games[index + 1])},
    {name: "Copy FEN", act: () => copy("FEN", fenOf(node), verdict)},
    {name: "Copy PGN", act: () => copy("PGN", pgnOf(game), verdict)}], "minor");
  keyActions.set("b", () => go(node.ply != null && (betterThan(node) ?? betterThan(node.next))));
  keyActions.set("Escape", () => go(inGame()));
  // Scrolling to a move needs the list to be in the page.
  queueMicrotask(() => go(main[Math.min(Number(startPly), game.plies)] ?? main[0]));
  return [html("div", {class: "game"}, stage, html("div", {class: "side"}, verdict, moves, graph(game, cursor, go), steps, more)),
    printedGame(game), gameFacts(game)];
}
