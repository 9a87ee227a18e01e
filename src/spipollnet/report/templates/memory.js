// What the reader chose, kept in the browser's history so that Back and Reload bring it back.
const memory = {
  state: history.state ?? {},
  listeners: [],

  /** A step is one that Back undoes. */
  keep(changes, { isStep = false } = {}) {
    this.state = { ...this.state, ...changes };
    history[isStep ? "pushState" : "replaceState"](this.state, "");
  },

  /** A link within the page makes an entry with no state, and leaves everything as it was. */
  restore() {
    this.state = history.state ?? this.state;
    this.listeners.forEach((listener) => listener());
    this.keep({});
  },
};
for (const event of ["popstate", "pageshow"]) addEventListener(event, () => memory.restore());
