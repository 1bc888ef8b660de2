// The totals and their charts.
const colorOf = name => `var(--${name})`;

function legend(entries) {
  return html("div", {class: "legend"}, entries.map(([name, color]) =>
    html("span", {}, html("i", {style: `background:${color}`}), name)));
}

// Axes for values from `low` to at least `high`, with a column for each label.
function plot(labels, low, high, draw) {
  const step = [0.5, 1, 2, 5, 10, 20, 25].find(size => (high - low) / size <= 6);
  const first = Math.floor(low / step), last = Math.max(Math.ceil(high / step), first + 1);
  const width = 450 / labels.length;
  const x = column => 40 + (column + 0.5) * width;
  const y = value => 210 - 200 * (value / step - first) / (last - first);
  const ticks = Array.from({length: last - first + 1}, (_, i) => (first + i) * step);
  return svg("svg", {class: "chart", viewBox: "0 0 500 235", role: "img"},
    ticks.map(tick => [
      svg("path", {class: "grid", d: `M40 ${y(tick)}H490`}),
      svg("text", {x: 35, y: y(tick) + 4, "text-anchor": "end"}, tick + "%")]),
    labels.map((label, i) => (width > 34 || i % 2 === 0) && svg("text", {x: x(i), y: 228, "text-anchor": "middle"}, label)),
    draw(x, y, width));
}

function accuracyChart() {
  const bands = data.totals.by_rating.filter(band => band.games > 0);
  const values = bands.flatMap(band => band.accuracy.slice(1)).filter(value => value != null);
  if (values.length === 0) return faint("These games have no evals.");
  const series = (x, y) => PHASES.map((phase, p) => {
    const points = bands.map((band, i) => ({i, band, value: band.accuracy[p + 1]})).filter(point => point.value != null);
    const line = points.filter(point => point.band.rating > 0).map(point => [x(point.i), y(point.value)]);
    return [svg("polyline", {points: line.join(" "), fill: "none", stroke: colorOf(phase), "stroke-width": 2}),
      points.map(({i, band, value}) => svg("circle", {cx: x(i), cy: y(value), r: 4, fill: colorOf(phase)},
        svg("title", {}, `${sentence(phase)}: ${fixed(value)}% in ${count(band.games)} games`)))];
  });
  return [legend(PHASES.map(phase => [sentence(phase), colorOf(phase)])),
    plot(bands.map(band => band.rating || "Unrated"), Math.min(...values), Math.max(...values), series)];
}

function clockChart() {
  const {by_clock: bands, clock_bands: limits} = data.totals;
  if (!bands.some(band => band[0] > 0)) return faint("These games have no clock times.");
  const time = seconds => seconds < 60 ? seconds + " s" : seconds / 60 + " min";
  const shares = bands.map(([moves, ...errors]) => errors.map(number => 100 * number / Math.max(moves, 1)));
  const columns = (x, y, width) => shares.map((parts, i) => parts.map((share, j) => {
    const below = sum(parts.slice(j + 1));
    return svg("rect", {x: x(i) - width / 3, y: y(below + share), width: width / 1.5, height: y(0) - y(share), fill: colorOf(JUDGEMENTS[j])},
      svg("title", {}, `${sentence(JUDGEMENTS[j])}: ${fixed(share)}% of ${count(bands[i][0])} moves`));
  }));
  return [legend(JUDGEMENTS.map(name => [sentence(name), colorOf(name)])),
    plot([...limits.map(limit => "< " + time(limit)), "More"], 0, Math.max(...shares.map(sum)), columns)];
}

function bars(rows) {
  return html("div", {class: "bars"}, rows.map(({name, width, parts, total}) => [
    html("span", {title: name}, name),
    html("div", {class: "bar", style: `width:${100 * width}%`}, parts.map(([number, color]) =>
      html("span", {title: count(number), style: `flex:${number};background:${color}`}))),
    html("span", {}, count(total))]));
}

function openingChart() {
  if (data.totals.by_opening.length === 0) return faint("These games name no openings; --openings finds them.");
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
  const figures = [["Games", count(sum(totals.results))], ["Players", count(totals.player_count)],
    ["Moves judged", count(totals.moves)], ["Mean accuracy", totals.moves ? fixed(totals.accuracy) + "%" : "\u2013"],
    ["Centipawn loss", fixed(totals.acpl, 0) || "\u2013"], ["Blunders", count(totals.errors[2])]];
  const charts = [["Accuracy by rating and phase", accuracyChart], ["Errors by time left", clockChart],
    ["Results by opening", openingChart], ["How the games ended", endingChart]];
  return [
    html("div", {class: "figures"}, figures.map(([name, value]) =>
      html("div", {class: "card"}, html("b", {}, value), html("span", {class: "faint"}, name)))),
    html("div", {class: "charts"}, charts.map(([title, chart]) => html("section", {class: "card"}, html("h2", {}, title), chart()))),
    gamesLeftOut()];
}
