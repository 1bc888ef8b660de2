// The part of the address after # names the view.
const VIEWS = new Map([["overview", overview], ["players", playerList], ["games", gameList], ["game", gameView]]);

function showView() {
  const first = sum(data.totals.results) === 1 && data.games.length === 1 ? "game/" + data.games[0].game : "overview";
  const [name, ...details] = (location.hash.slice(1) || first).split("/");
  document.onkeydown = null;
  document.querySelector("main").replaceChildren(html("div", {}, (VIEWS.get(name) ?? overview)(...details)));
  for (const link of document.querySelectorAll("nav a")) link.classList.toggle("chosen", link.hash.startsWith("#" + name));
  scrollTo(0, 0);
}

addEventListener("hashchange", showView);
showView();
