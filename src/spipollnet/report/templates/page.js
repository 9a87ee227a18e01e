// Unpacks the data, and brings each part of the page to life.

async function unpackData() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function equipFigure(figure) {
  const [picture, enlarge, saver] = [".picture", ".enlarge", "a[download]"].map((part) => figure.querySelector(part));
  saver.href = picture.firstElementChild.src;
  enlarge.addEventListener("click", () => {
    const isEnlarged = figure.classList.toggle("enlarged");
    enlarge.ariaPressed = isEnlarged;
    picture.tabIndex = isEnlarged ? 0 : -1;
    picture.scrollIntoView({ block: "nearest" });
  });
}

/** Where the browser refuses the clipboard, the text is left selected for the reader to copy. */
async function copy(source) {
  const status = byId("copied");
  try {
    await navigator.clipboard.writeText(source.innerText.trim());
    status.textContent = "Copied.";
  } catch {
    getSelection().selectAllChildren(source);
    status.textContent = "The text is selected. Copy it with your keyboard or menu.";
  }
  clearTimeout(status.timer);
  status.timer = setTimeout(() => status.replaceChildren(), 3000);
}

/** The contents close when used, and mark the section that is being read. */
function equipContents(contents) {
  contents.addEventListener("click", (event) => event.target.hash && contents.togglePopover(false));
  const mark = ({ target, isIntersecting }) => {
    contents.querySelector(`[href="#${target.id}"]`).ariaCurrent = isIntersecting ? "location" : null;
  };
  const observer = new IntersectionObserver((entries) => entries.forEach(mark), { rootMargin: "-20% 0px -79%" });
  document.querySelectorAll("section").forEach((section) => observer.observe(section));
}

document.querySelectorAll("figure").forEach(equipFigure);
equipContents(byId("contents"));
for (const copier of document.querySelectorAll("[data-copies]")) copier.onclick = () => copy(byId(copier.dataset.copies));
byId("print").onclick = () => print();

const data = await unpackData();
const networks = new Networks(data.lookup);
new LookUp(networks, data.lookup.ranges);
for (const element of document.querySelectorAll("table[data-table]")) {
  const { table: name, file } = element.dataset;
  const table = new TableView(element, Rows.unpacked(data.tables[name], networks), { name, file });
  memory.listeners.push(() => table.restore());
}
document.body.ariaBusy = false;
