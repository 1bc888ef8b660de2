// The tables of players and of games.
const words = (title, key) => ({title, value: row => row[key], show: text => text ?? "", isText: true});
// On a phone it is cut short, to leave room for the result.
const playerName = (title, key) => ({...words(title, key), kind: "name"});
const whole = (title, key, show = count) => ({title, value: row => row[key], show});
const percent = (title, key) => whole(title, key, fixed);
const plain = number => number ?? "";

// How each list was last sorted and filtered.
const listStates = {players: {filter: ""}, games: {filter: ""}};

function list(state, columns, rows, linkOf) {
  const body = html("tbody");
  const heads = columns.map((column, index) => html("th", {class: column.isText ? "words" : "", onclick() {
    state.descends = state.column === index ? !state.descends : !column.isText;
    state.column = index;
    draw();
  }}, html("button", {}, column.title)));

  function compare(a, b) {
    const {value, isText} = columns[state.column];
    const [x, y] = [value(a), value(b)];
    if (x == null || y == null) return (x == null) - (y == null);
    return (isText ? x.localeCompare(y) : x - y) * (state.descends ? -1 : 1);
  }

  function draw() {
    const sought = state.filter.toLowerCase();
    const shown = rows.filter(row => columns.some(column => column.isText && (column.value(row) ?? "").toLowerCase().includes(sought)));
    if (state.column != null) shown.sort(compare);
    for (const [index, head] of heads.entries())
      head.setAttribute("aria-sort", index !== state.column ? "none" : state.descends ? "descending" : "ascending");
    body.replaceChildren(...shown.map(row => html("tr", {onclick() { location.hash = linkOf(row); }},
      columns.map((column, index) => {
        const text = column.show(column.value(row));
        return html("td", {class: column.isText ? `words ${column.kind ?? ""}` : ""}, index === 0 ? html("a", {href: linkOf(row)}, text) : text);
      }))));
  }

  draw();
  return html("div", {class: "card"},
    html("input", {type: "search", placeholder: "Filter", "aria-label": "Filter", value: state.filter,
      oninput(event) { state.filter = event.target.value; draw(); }}),
    html("div", {class: "scroll"}, html("table", {class: "list"}, html("thead", {}, html("tr", {}, heads)), body)));
}

function gamesLeftOut() {
  const total = data.totals.games, shown = count(data.games.length);
  return total > data.games.length && faint(data.totals.of_student
    ? `The figures at the top cover all ${count(total)} games. The rest of this page covers the first ${shown}.`
    : `The totals cover all ${count(total)} games. The first ${shown} are on this page.`);
}

function playerList() {
  const {players, player_count: total} = data.totals;
  const columns = [words("Player", "player"), whole("Rating", "rating", plain), whole("Games", "games"),
    whole("Wins", "wins"), whole("Draws", "draws"), whole("Losses", "losses"), percent("Accuracy", "accuracy"),
    percent("As White", "white_accuracy"), percent("As Black", "black_accuracy"),
    ...PHASES.map(phase => percent(sentence(phase), phase + "_accuracy")), percent("ACPL", "acpl"), whole("Blunders", "blunders")];
  return [total > players.length && faint(`Of ${count(total)} players, these ${count(players.length)} have the most games.`),
    list(listStates.players, columns, players, player => "#games/" + encodeURIComponent(player.player))];
}

function gameList(player) {
  if (player) listStates.games.filter = player;
  return [gamesLeftOut(), gameTable(listStates.games, data.games)];
}

function gameTable(state, games) {
  const columns = [whole("Game", "game"), playerName("White", "white"), playerName("Black", "black"), words("Result", "result"),
    percent("White %", "white_accuracy"), percent("Black %", "black_accuracy"),
    {...words("Date"), value: game => game.date ?? game.year?.toString()},
    {...words("Opening"), value: game => game.opening ?? game.eco},
    {...whole("Moves"), value: game => Math.ceil(game.plies / 2)}];
  return list(state, columns, games, game => gameLink(game));
}
