// Every text goes into the page as a text node, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(child => child != null && child !== false));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const count = number => number == null ? "" : number.toLocaleString("en");
const fixed = (number, digits = 1) => number == null ? "" : number.toFixed(digits);
const sentence = name => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const faint = text => html("p", {class: "faint"}, text);

const PHASES = ["opening", "middlegame", "endgame"];
const JUDGEMENTS = ["inaccuracy", "mistake", "blunder"];
const SIDES = ["white", "black"];

const otherSide = side => side === "white" ? "black" : "white";
const countOf = (number, noun, plural = noun + "s") => `${count(number)} ${number === 1 ? noun : plural}`;
const card = (title, ...content) => html("section", {class: "card"}, html("h2", {}, title), content);

// A button for each action. Their keys work until the view changes.
function controls(actions, kind = "") {
  for (const action of actions) for (const key of action.keys ?? []) keyActions.set(key, action.act);
  return html("div", {class: "controls " + kind}, actions.map(({sign, name, keys, act}) => html("button",
    {class: "card", title: keys ? `${name} (${keys[0].replace("Arrow", "")})` : name, "aria-label": name, onclick: act}, sign ?? name)));
}

const keyActions = new Map();
addEventListener("keydown", event => {
  const act = keyActions.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (!act || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
  event.preventDefault();
  act();
});
