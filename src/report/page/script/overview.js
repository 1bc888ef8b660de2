// The totals and their charts.

function accuracyChart() {
  const bands = data.totals.by_rating.filter(band => band.games > 0);
  const values = bands.flatMap(band => band.accuracy.slice(1)).filter(value => value != null);
  if (values.length === 0) return faint("These games have no evals.");
  const series = (x, y) => PHASES.map((phase, p) => {
    const points = bands.map((band, i) => ({i, band, value: band.accuracy[p + 1]})).filter(point => point.value != null);
    const rated = points.filter(point => point.band.rating > 0);
    return [lineThrough(rated.map(({i, band, value}) => ({x: x(i), y: y(value), games: band.games})), colorOf(phase)),
      points.map(({i, band, value}) => svg("circle", {cx: x(i), cy: y(value), r: 4, fill: colorOf(phase)},
        svg("title", {}, `${sentence(phase)}: ${fixed(value)}% in ${count(band.games)} games`)))];
  });
  return [legend(PHASES.map(phase => [sentence(phase), colorOf(phase)])),
    accuracyPlot(bands.map(band => band.rating || "Unrated"), values, series)];
}

function clockChart() {
  const bands = data.totals.by_clock;
  if (!bands.some(band => band[0] > 0)) return faint("These games have no clock times.");
  const shares = bands.map(([moves, ...errors]) => errors.map(number => 100 * number / Math.max(moves, 1)));
  const columns = (x, y, width) => shares.map((parts, i) => parts.map((share, j) => {
    const below = sum(parts.slice(j + 1));
    return svg("rect", {x: x(i) - width / 3, y: y(below + share), width: width / 1.5, height: y(0) - y(share), fill: colorOf(JUDGEMENTS[j])},
      svg("title", {}, `${sentence(JUDGEMENTS[j])}: ${fixed(share)}% of ${count(bands[i][0])} moves`));
  }));
  return [legend(JUDGEMENTS.map(name => [sentence(name), colorOf(name)])),
    plot(clockBandNames(), 0, Math.max(...shares.map(sum)), columns)];
}

function openingChart() {
  if (data.totals.by_opening.length === 0) return faint("These games reach no named opening.");
  const kinds = [["White wins", "#f6f4f0", 1], ["Draw", "#a5a19a", 3], ["Black wins", "#45423e", 2]];
  return [legend(kinds), bars(data.totals.by_opening.map(([name, results]) =>
    ({name, width: 1, parts: kinds.map(([, color, index]) => [results[index], color]), total: sum(results)})))];
}

function endingChart() {
  const endings = Object.entries(data.totals.outcomes).filter(([, total]) => total > 0).sort((a, b) => b[1] - a[1]);
  return bars(endings.map(([name, total]) =>
    ({name: sentence(name), width: total / endings[0][1], parts: [[total, colorOf("accent")]], total})));
}

function overview() {
  const totals = data.totals;
  const headlines = [["Games", count(totals.games)], ["Players", count(totals.player_count)],
    ["Moves judged", count(totals.moves)], ["Mean accuracy", totals.moves ? fixed(totals.accuracy) + "%" : "\u2013"],
    ["Centipawn loss", fixed(totals.acpl, 0) || "\u2013"], ["Blunders", count(totals.errors[2])]];
  const charts = [["Accuracy by rating and phase", accuracyChart], ["Errors by time left", clockChart],
    ["Results by opening", openingChart], ["How the games ended", endingChart]];
  return [figures(headlines), html("div", {class: "charts"}, charts.map(([title, chart]) => card(title, chart()))), gamesLeftOut()];
}
