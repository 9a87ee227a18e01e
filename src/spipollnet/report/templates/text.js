// Text as the page shows it. Names reach the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const button = (label, onclick) => make("button", { type: "button", onclick }, label);
const grouped = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** Case, accents and the form of an apostrophe make no difference to a search. */
const folded = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’′]/g, "'").toLowerCase().replaceAll("œ", "oe");
const wordsOf = (text) => folded(text).split(/\s+/).filter(Boolean);

function numberAsText(value) {
  const size = Math.abs(value);
  if (Number.isNaN(value)) return "–";
  if (Number.isInteger(value) || size >= 100) return String(Math.round(value));
  return size < 1e-4 ? value.toExponential(1) : value.toPrecision(3);
}
