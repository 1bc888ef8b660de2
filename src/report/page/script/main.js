// The part of the address after # names the view, and after each / one of its arguments.
const isForStudent = data.totals.of_student;
const VIEWS = new Map([["games", gameList], ["game", gameView], ...isForStudent
  ? [["overview", studentOverview], ["errors", errorsView], ["repeated", repeatedView], ["selection", selectionView], ["puzzles", puzzleView], ["worksheet", worksheetView]]
  : [["overview", overview], ["players", playerList]]]);
const TABS = isForStudent ? ["overview", "games", ...data.games.some(game => game.puzzles.length > 0) ? ["puzzles", "worksheet"] : []] : ["overview", "players", "games"];

function decoded(text) {
  try { return decodeURIComponent(text); } catch { return text; }
}

function showView() {
  const first = !isForStudent && data.totals.games === 1 && data.games.length === 1 ? gameLink(data.games[0]) : "#overview";
  const [name, ...details] = (location.hash || first).slice(1).split("/").map(decoded);
  keyActions.clear();
  document.querySelector("main").replaceChildren(html("div", {}, (VIEWS.get(name) ?? VIEWS.get("overview"))(...details)));
  document.querySelector("nav").replaceChildren(...TABS.map(tab => html("a", {href: "#" + tab, class: tab.startsWith(name) ? "chosen" : ""}, sentence(tab))));
  scrollTo(0, 0);
}

if (isForStudent) document.title = `${studentName()} \u2013 ${document.title}`;
addEventListener("hashchange", showView);
showView();
