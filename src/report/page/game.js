// One game: the board, the moves, the eval graph and the story.
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];
const MARKS = {inaccuracy: "?!", mistake: "?", blunder: "??"};

const marked = move => move.san + (GLYPHS[move.glyph] ?? MARKS[move.judgement] ?? "");
const kindOf = move => move.judgement ?? (move.glyph === 1 || move.glyph === 3 ? "good" : "");
const isWhites = (game, ply) => (game.first_ply + ply) % 2 === 1;
const numberOf = (game, ply) => Math.ceil((game.first_ply + ply) / 2);
const labelOf = (game, ply) => numberOf(game, ply) + (isWhites(game, ply) ? ". " : "... ") + marked(game.moves[ply - 1]);

function evalOf(move) {
  if (move.eval == null || move.eval.startsWith("#")) return move.eval ?? "";
  return (move.eval > 0 ? "+" : "") + fixed(Math.round(10 * move.eval) / 10 + 0);
}

// White's chances before the first move and after each.
function chancesOf(game) {
  const chances = [50];
  game.moves.forEach((move, i) => chances.push(move.win ?? (move.san.endsWith("#") ? 100 * isWhites(game, i + 1) : chances[i])));
  return chances;
}

function remarkOf(game, ply) {
  const move = game.moves[ply - 1];
  const line = move.line?.map((san, i) =>
    (isWhites(game, ply + i) ? numberOf(game, ply + i) + ". " : i === 0 ? numberOf(game, ply) + "... " : "") + san);
  const comment = move.comment ?? (move.judgement && sentence(move.judgement) + ".");
  return comment && [html("span", {}, comment), line && html("div", {class: "faint"}, line.join(" "))];
}

function moveList(game, go) {
  const buttons = game.moves.map((move, i) => html("button", {class: kindOf(move), onclick: () => go(i + 1)},
    marked(move), html("small", {}, evalOf(move))));
  let isInRow = false;
  const node = html("div", {class: "card moves"}, game.moves.map((move, i) => {
    const remark = remarkOf(game, i + 1), white = isWhites(game, i + 1);
    const opening = !isInRow && [html("span", {}, numberOf(game, i + 1)), !white && html("span", {}, "\u2026")];
    isInRow = white && !remark;
    return [opening, buttons[i], remark && html("p", {class: kindOf(move) || "faint"}, remark)];
  }));
  return {node, buttons};
}

function graph(game, chances, cursor, go) {
  const last = Math.max(game.plies, 1);
  const left = ply => `left:${100 * ply / last}%`;
  const points = chances.map((chance, ply) => [ply, 100 - chance]).join(" ");
  const starts = [0, game.middlegame_ply, game.endgame_ply];
  return html("div", {class: "card graph wide", onclick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    go(Math.round((event.clientX - box.left) / box.width * last));
  }},
    svg("svg", {viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": "White's chances"},
      svg("polygon", {points: `0,100 ${points} ${last},100`, fill: "#f6f4f0"}),
      svg("path", {d: `M0 50H${last}`, stroke: "#999"})),
    starts.map((ply, p) => ply != null && !starts.slice(p + 1).includes(ply) && html("span", {style: left(ply)}, sentence(PHASES[p]))),
    cursor,
    game.moves.map((move, i) => kindOf(move) && html("i", {class: kindOf(move), style: `${left(i + 1)};top:${100 - chances[i + 1]}%`})));
}

function story(game) {
  const link = ply => ply != null && ply <= game.plies && html("a", {href: `#game/${game.game}/${ply}`}, labelOf(game, ply));
  const after = plies => plies != null && link(plies + 1);
  const facts = [["Event", [game.event, game.date ?? game.year].filter(Boolean).join(", ")],
    ["Opening", [game.eco, game.opening].filter(Boolean).join(" ")], ["Leaves theory", after(game.theory_plies)],
    ["Middlegame", after(game.middlegame_ply)], ["Endgame", after(game.endgame_ply)], ["Turning point", link(game.turning_ply)],
    ["Result", `${game.result}, ${sentence(game.outcome).toLowerCase()}`]];
  const share = value => value == null ? "" : fixed(value, 0) + "%";
  const rows = [["Accuracy", "accuracy", share], ...PHASES.map(phase => ["\u2003" + sentence(phase), phase + "_accuracy", share]),
    ["Centipawn loss", "acpl", value => fixed(value, 0)], ["Inaccuracies", "inaccuracies", count, "inaccuracy"],
    ["Mistakes", "mistakes", count, "mistake"], ["Blunders", "blunders", count, "blunder"]];
  return html("div", {class: "story wide"},
    html("div", {class: "card"}, html("dl", {}, facts.map(([name, value]) => value && [html("dt", {}, name), html("dd", {}, value)]))),
    html("div", {class: "card scroll"}, html("table", {},
      html("tr", {}, html("th"), html("th", {}, game.white ?? "White"), html("th", {}, game.black ?? "Black")),
      rows.map(([name, key, show, kind]) => html("tr", {class: kind ?? ""}, html("td", {class: "words"}, name),
        ["white_", "black_"].map(side => html("td", {}, show(game[side + key]))))))));
}

function playerBar(game, side) {
  const accuracy = game[side + "_accuracy"];
  return html("div", {class: "player"},
    html("span", {}, html("b", {}, game[side] ?? sentence(side)), " ", html("span", {class: "faint"}, game[side + "_rating"])),
    accuracy != null && html("span", {class: "faint"}, fixed(accuracy, 0) + "% accuracy"));
}

function gameView(number, startPly) {
  const game = data.games.find(entry => entry.game === Number(number));
  if (!game) return faint("That game is not on this page.");
  let ply = 0, isFlipped = false;
  const chances = chancesOf(game);
  const stage = html("div"), verdict = html("div", {class: "card verdict"}), cursor = html("span", {class: "cursor"});
  const moves = moveList(game, go);

  function go(target) {
    moves.buttons[ply - 1]?.classList.remove("chosen");
    ply = Math.max(0, Math.min(target, game.plies));
    history.replaceState(null, "", `#game/${game.game}/${ply}`);
    const [top, bottom] = isFlipped ? ["white", "black"] : ["black", "white"];
    const gauge = html("div", {class: isFlipped ? "gauge flipped" : "gauge"}, html("div", {style: `height:${chances[ply]}%`}));
    stage.replaceChildren(playerBar(game, top), html("div", {class: "stage"}, gauge, board(game, ply, isFlipped)), playerBar(game, bottom));
    cursor.style.left = `min(${100 * ply / Math.max(game.plies, 1)}%, 100% - 2px)`;
    const move = game.moves[ply - 1], button = moves.buttons[ply - 1];
    verdict.replaceChildren(html("div", {}, move
      ? [html("b", {class: kindOf(move)}, labelOf(game, ply)), html("b", {}, evalOf(move)), html("div", {}, remarkOf(game, ply)?.[0])]
      : [html("b", {}, "Start"), html("div", {class: "faint"}, game.comment ?? "The arrow keys step through the game, and F flips the board.")]));
    button?.classList.add("chosen");
    moves.node.scrollTop = button ? button.offsetTop - moves.node.clientHeight / 2 : 0;
  }

  const actions = [["\u00AB", "First", ["Home", "ArrowUp"], () => go(0)], ["\u2039", "Back", ["ArrowLeft"], () => go(ply - 1)],
    ["\u203A", "Forward", ["ArrowRight"], () => go(ply + 1)], ["\u00BB", "Last", ["End", "ArrowDown"], () => go(game.plies)],
    ["\u21C5", "Flip", ["f", "F"], () => { isFlipped = !isFlipped; go(ply); }]];
  document.onkeydown = event => {
    const action = actions.find(([, , keys]) => keys.includes(event.key));
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action[3]();
  };
  const controls = html("div", {class: "controls"}, actions.map(([sign, name, , onclick]) =>
    html("button", {class: "card", title: name, "aria-label": name, onclick}, sign)));
  // Scrolling to a move needs the list to be in the page.
  queueMicrotask(() => go(Number(startPly) || 0));
  return html("div", {class: "game"}, stage, html("div", {class: "side"}, verdict, moves.node, controls), graph(game, chances, cursor, go), story(game));
}
