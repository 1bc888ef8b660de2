// A game as a tree of positions. The page knows no rules: each move comes with what it changes.
const GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "\u25A1", 10: "=", 13: "\u221E",
  14: "+=", 15: "=+", 16: "\u00B1", 17: "\u2213", 18: "+\u2212", 19: "\u2212+", 146: "N"};
const MARK_GLYPHS = {inaccuracy: 6, mistake: 2, blunder: 4, good: 1, brilliant: 3};

// The position after a step, "e4 e2e4 e2.e4P KQkq - 0". `half` counts plies from move 1.
function nodeAfter(parent, {step, ...notes}) {
  const [san, uci, changes, ...rights] = step.split(" ");
  return {...notes, parent, san, uci, changes, rights: rights.join(" "), half: parent.half + 1};
}

// The first position of a line. Each has `next`, and `others`: the input's alternatives to its move.
function lineFrom(start, moves) {
  let first, last;
  for (const move of moves ?? []) {
    const node = nodeAfter(last ?? start, move.step ? move : {step: move});
    node.others = (move.variations ?? []).map(line => lineFrom(node.parent, line)).filter(Boolean);
    if (last) last.next = node;
    first ??= node;
    last = node;
  }
  return first;
}

function nodesFrom(first) {
  const nodes = [];
  for (let node = first; node; node = node.next) nodes.push(node);
  return nodes;
}

// The positions of the main line, by the number of plies played.
function mainLineOf(game) {
  if (game.main) return game.main;
  const start = {...nodeAfter({half: game.first_ply - 1}, {step: game.start}), parent: null, comment: game.comment};
  start.next = lineFrom(start, game.moves);
  game.main = nodesFrom(start);
  game.main.forEach((node, ply) => {
    node.ply = ply;
    node.win ??= node.san.endsWith("#") ? 100 * (moverOf(node) === "white") : node.parent?.win ?? 50;
    node.better = lineFrom(node.parent, node.line);
    node.refutation = lineFrom(node, node.punishment);
  });
  return game.main;
}

const moverOf = node => node.half % 2 === 1 ? "white" : "black";
const isError = node => JUDGEMENTS.includes(node.mark);
const numberOf = node => Math.ceil(node.half / 2) + (moverOf(node) === "white" ? "." : "...");
const glyphsOf = node => (node.glyphs ?? []).map(glyph => GLYPHS[glyph] ?? "$" + glyph).join(" ");
// On the main line the glyph is ours, and the input's stands among the input's notes.
const marked = node => node.san + (node.ply == null ? glyphsOf(node) : GLYPHS[MARK_GLYPHS[node.mark]] ?? "");
const labelOf = node => `${numberOf(node)} ${marked(node)}`;
const verdictOf = node => node.words ?? (node.mark && node.mark !== "book" ? sentence(node.mark) + "." : null);

// What should have been played instead of an error. Without a search, the input may say.
function betterThan(node) {
  if (!node || !isError(node)) return null;
  return node.better ?? (node.best ? nodeAfter(node.parent, {step: node.best}) : node.others.find(other => other.uci !== node.uci));
}

const punishmentOf = node => node.refutation ?? (isError(node) && node.others.find(other => other.uci === node.uci)?.next);

function evalOf(node) {
  if (node.eval == null || node.eval.startsWith("#")) return node.eval ?? "";
  return (node.eval > 0 ? "+" : "") + fixed(Math.round(10 * node.eval) / 10 + 0);
}

function menOf(node) {
  const path = [], men = new Map();
  for (; node; node = node.parent) path.push(node.changes);
  for (const changes of path.reverse()) {
    for (const [, square, man] of changes.matchAll(/(..)(.)/g)) man === "." ? men.delete(square) : men.set(square, man);
  }
  return men;
}

function fenOf(node) {
  const men = menOf(node);
  const ranks = [8, 7, 6, 5, 4, 3, 2, 1].map(rank =>
    [..."abcdefgh"].map(file => men.get(file + rank) ?? ".").join("").replace(/\.+/g, gap => gap.length));
  // A game from a checkpoint of version 1 has no rights.
  return [ranks.join("/"), node.half % 2 ? "b" : "w", ...node.rights ? [node.rights, Math.floor(node.half / 2) + 1] : []].join(" ");
}

// The same for one position, however and whenever it was reached.
const positionKey = node => fenOf(node).split(" ").slice(0, 4).join(" ");

function clockText(seconds, showsHours = seconds >= 3600) {
  const two = number => String(Math.floor(number)).padStart(2, "0");
  const rest = two(seconds % 60) + (seconds < 20 && seconds % 1 ? "." + Math.floor(seconds * 10 + 1e-6) % 10 : "");
  return showsHours ? `${Math.floor(seconds / 3600)}:${two(seconds / 60 % 60)}:${rest}` : `${Math.floor(seconds / 60)}:${rest}`;
}

// What the page holds of a game, as PGN.
function pgnOf(game) {
  const [start] = mainLineOf(game), fen = fenOf(start);
  const isSetUp = !"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".startsWith(fen);
  const tags = {Event: game.event ?? "?", Site: game.site ?? "?", Date: game.date?.replaceAll("-", ".") ?? `${game.year ?? "????"}.??.??`,
    Round: "?", White: game.white ?? "?", Black: game.black ?? "?", Result: game.result, WhiteElo: game.white_rating,
    BlackElo: game.black_rating, ECO: game.eco, Opening: game.opening, TimeControl: game.seconds != null && `${game.seconds}+${game.increment}`,
    Variant: game.chess960 && "Chess960", SetUp: isSetUp && "1", FEN: isSetUp && fen};
  const comment = (...parts) => parts.some(Boolean) && `{ ${parts.filter(Boolean).join(" ")} }`;
  const variation = (first, before = []) => first && `(${[...before, movetext(first)].join(" ")})`;
  function movetext(first) {
    return nodesFrom(first).flatMap(node => {
      const isJudged = node.glyphs?.some(glyph => glyph >= 1 && glyph <= 6);
      const glyphs = [!isJudged && MARK_GLYPHS[node.mark], ...node.glyphs ?? []].filter(Boolean);
      const move = `${numberOf(node)} ${node.san}`;
      return [comment(node.introduction), move, ...glyphs.map(glyph => "$" + glyph),
        comment(node.eval && `[%eval ${node.eval}]`, node.clock != null && `[%clk ${clockText(node.clock, true)}]`, node.comment),
        comment(node.words), variation(node.better), variation(node.refutation, [move]), ...node.others.map(other => variation(other))];
    }).filter(Boolean).join(" ");
  }
  const header = Object.entries(tags).filter(([, value]) => value).map(([name, value]) => `[${name} "${String(value).replace(/["\\]/g, "\\$&")}"]`);
  return `${header.join("\n")}\n\n${[comment(start.comment), movetext(start.next), game.result].filter(Boolean).join(" ")}\n`;
}
