// What the charts share.
const colorOf = name => `var(--${name})`;

function legend(entries) {
  return html("div", {class: "legend"}, entries.map(([name, color]) =>
    html("span", {}, html("i", {style: `background:${color}`}), name)));
}

// Axes for values from `low` to at least `high`, with a column for each label.
function plot(labels, low, high, draw) {
  const step = [1, 2, 5, 10, 20, 25].find(size => (high - low) / size <= 6);
  const first = Math.floor(low / step), last = Math.max(Math.ceil(high / step), first + 1);
  const width = 450 / labels.length;
  const x = column => 40 + (column + 0.5) * width;
  const y = value => 210 - 200 * (value / step - first) / (last - first);
  const ticks = Array.from({length: last - first + 1}, (_, i) => (first + i) * step);
  return svg("svg", {class: "chart", viewBox: "0 0 500 235", role: "img"},
    ticks.map(tick => [
      svg("path", {class: "grid", d: `M40 ${y(tick)}H490`}),
      svg("text", {x: 35, y: y(tick) + 4, "text-anchor": "end"}, tick + "%")]),
    labels.map((label, i) => i % Math.ceil(8 * Math.max(...labels.map(each => String(each).length)) / width) === 0 && svg("text", {x: x(i), y: 228, "text-anchor": "middle"}, label)),
    draw(x, y, width));
}

// An axis of accuracy spans ten points or more, so that a small change looks small.
function accuracyPlot(labels, values, draw) {
  const high = Math.max(...values, 10);
  return plot(labels, Math.min(...values, high - 10), high, draw);
}

// A line says more than one game can, so it leaves out the points that stand for one.
function lineThrough(points, color) {
  const joined = points.filter(point => point.games > 1);
  return joined.length > 1 && svg("polyline", {points: joined.map(({x, y}) => [x, y]).join(" "), fill: "none", stroke: color, "stroke-width": 2});
}

function bars(rows) {
  return html("div", {class: "bars"}, rows.map(({name, width, parts, total, href}) => [
    html(href ? "a" : "span", {title: name, ...href && {href}}, name),
    html("div", {class: "bar", style: `width:${100 * width}%`}, parts.map(([number, color]) =>
      html("span", {title: count(number), style: `flex:${number};background:${color}`}))),
    html("span", {}, total.toLocaleString("en"))]));
}

function figures(entries) {
  return html("div", {class: "figures"}, entries.map(([name, value, href]) =>
    html(href ? "a" : "div", {class: "card", ...href && {href}}, html("b", {}, value), html("span", {class: "faint"}, name))));
}

function clockBandNames() {
  const time = seconds => seconds < 60 ? seconds + " s" : seconds / 60 + " min";
  const limits = data.totals.clock_bands;
  const range = (from, to) => from < 60 ? `${from}\u2013${to} s` : `${from / 60}\u2013${time(to)}`;
  return [...limits.map((limit, i) => i === 0 ? "< " + time(limit) : range(limits[i - 1], limit)), time(limits.at(-1)) + " +"];
}
