// One notebook shown as slides. Its cells stay where they are; classes say which of them show.

/** The presses of a deck, each with its slide's number and every cell that then shows. */
function readSteps(cells, tourOnly) {
  const typeOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const opens = cells.some((cell) => ["slide", "subslide"].includes(typeOf(cell)))
    ? (cell) => ["slide", "subslide"].includes(typeOf(cell))
    : (cell) => cell.model.type === "markdown" && cell.model.sharedModel.source.startsWith("#");
  const slides = [];
  let leftOut = false;
  for (const cell of cells) {
    const type = typeOf(cell);
    if (["notes", "skip"].includes(type)) leftOut = true;
    else if (opens(cell) || type === "fragment") leftOut = false;
    if (leftOut) continue;
    if (opens(cell) || !slides.length) slides.push([[]]);
    else if (type === "fragment") slides.at(-1).push([]);
    slides.at(-1).at(-1).push(cell);
  }
  const starred = slides.filter((slide) => slide.flat().some((cell) => hasTag(cell, "tour")));
  return (tourOnly && starred.length ? starred : slides).flatMap((slide, number) =>
    slide.map((_, part) => ({ slide: number + 1, cells: slide.slice(0, part + 1).flat() })),
  );
}

const hasTag = (cell, tag) => cell.model.getMetadata("tags")?.includes(tag) ?? false;

export class Deck {
  #steps = [];
  #at = 0;
  #unfolded = null;
  #marked = [];

  constructor(panel, tour, remember) {
    Object.assign(this, { panel, tour, remember, notebook: panel.content });
    this.windowing = this.notebook.notebookConfig.windowingMode;
    // These modes detach the cells that they take to be off screen.
    if (["full", "defer"].includes(this.windowing)) this.#setWindowing("none");
    for (let node = panel.node.parentElement; node; node = node.parentElement) {
      this.#marked.push(node);
      node.classList.add("gl-above-deck");
    }
    panel.addClass("gl-deck");
    this.footer = document.createElement("footer");
    this.footer.className = "gl-footer";
    this.footer.innerHTML = `<span class="gl-status" role="status"></span>
      <button data-does="edit" title="Enter">edit</button>
      <button data-does="leave" title="Esc">leave</button>
      <button data-does="back" aria-label="Previous step">‹</button>
      <span class="gl-counter" tabindex="-1"></span>
      <button data-does="forward" aria-label="Next step">›</button>`;
    panel.node.append(this.footer);
    this.scroller = this.notebook.outerNode;
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fitImages()));
    this.observer.observe(this.notebook.viewportNode);
    this.observer.observe(this.scroller);
  }

  close() {
    this.observer.disconnect();
    this.footer.remove();
    for (const node of this.#marked) node.classList.remove("gl-above-deck");
    if (this.panel.isDisposed) return;
    this.closeEditor();
    this.panel.removeClass("gl-deck");
    for (const cell of this.notebook.widgets) cell.node.classList.remove("gl-shown", "gl-folded");
    this.#setWindowing(this.windowing);
    this.notebook.scrollToItem(this.notebook.activeCellIndex, "center").catch(() => {});
  }

  set status(text) {
    this.footer.querySelector(".gl-status").textContent = text;
  }

  /** Show the first step that reaches the cell with this index. */
  showCell(index) {
    this.#steps = readSteps(this.notebook.widgets, this.tour);
    const at = this.#steps.findIndex((step) => this.#indexOf(step.cells.at(-1)) >= index);
    this.#show(at < 0 ? this.#steps.length - 1 : at);
  }

  /** Returns false, and stays, at either end. */
  move(by) {
    const possible = this.#at + by in this.#steps;
    if (possible) this.#show(this.#at + by);
    return possible;
  }

  toggleTour() {
    this.tour = !this.tour;
    this.showCell(this.notebook.activeCellIndex);
  }

  /** Edit the active cell: the slide's newest code, unless another cell was clicked. */
  openEditor() {
    const cell = this.notebook.activeCell;
    if (cell.inputHidden) {
      this.#unfolded = cell;
      cell.inputHidden = false;
      cell.removeClass("gl-folded");
    }
    this.notebook.mode = "edit";
    cell.editor?.focus();
  }

  closeEditor() {
    this.notebook.mode = "command";
    if (this.#unfolded) this.#unfolded.inputHidden = true;
    this.#unfolded = null;
    for (const cell of this.#steps[this.#at]?.cells ?? []) {
      if (cell.model.type === "markdown") cell.rendered = true;
      cell.toggleClass("gl-folded", cell.inputHidden);
    }
    // The focus leaves sliders too, so the arrow keys turn slides again.
    this.footer.querySelector(".gl-counter").focus();
  }

  #show(at) {
    this.closeEditor();
    this.#at = at;
    const { slide, cells } = this.#steps[at] ?? { slide: 0, cells: [] };
    for (const cell of this.notebook.widgets) {
      cell.toggleClass("gl-shown", cells.includes(cell));
      if (cells.includes(cell) || !hasTag(cell, "quiz")) continue;
      for (const answer of cell.node.querySelectorAll("details")) answer.open = false;
    }
    const active = cells.findLast((cell) => cell.model.type === "code") ?? cells.at(-1);
    if (active) this.notebook.activeCellIndex = this.#indexOf(active);
    this.notebook.deselectAll();
    this.closeEditor();
    this.scroller.scrollTop = 0;
    const slides = this.#steps.at(-1)?.slide ?? 0;
    this.footer.querySelector(".gl-counter").textContent = `${this.tour ? "★ " : ""}${slide} / ${slides}`;
    this.footer.style.setProperty("--gl-progress", (at + 1) / this.#steps.length);
    Object.assign(this.footer.dataset, { step: at + 1, steps: this.#steps.length, slide });
    this.#fitImages();
    this.remember({ cell: this.#indexOf(cells.at(-1)), tour: this.tour });
  }

  /** Static pictures start as tall as a live figure, and give up what the slide lacks. */
  #fitImages() {
    const { scroller } = this;
    const images = scroller.querySelectorAll(".gl-shown .jp-RenderedImage img");
    if (!images.length) return;
    const tallest = 0.75 * innerHeight;
    scroller.style.setProperty("--gl-image-height", `${tallest}px`);
    const excess = scroller.scrollHeight - scroller.clientHeight;
    const height = Math.max(tallest - Math.ceil(excess / images.length) - 1, tallest / 3);
    scroller.style.setProperty("--gl-image-height", `${height}px`);
  }

  #indexOf(cell) {
    return this.notebook.widgets.indexOf(cell);
  }

  #setWindowing(windowingMode) {
    if (windowingMode === this.notebook.notebookConfig.windowingMode) return;
    this.notebook.notebookConfig = { ...this.notebook.notebookConfig, windowingMode };
  }
}
