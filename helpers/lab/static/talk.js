// A talk: opens and runs notebooks, carries the tour from one to the next, and outlives a reload.
import { Deck } from "./deck.js";
import { listen } from "./keys.js";

const MEMORY = "gaussian-lectures:talk";

export class Talk {
  deck = null;
  #opening = false;
  #alreadyRun = new WeakSet();

  constructor(app, lab) {
    this.app = app;
    this.lab = lab;
    listen(this);
    // A link on a slide may open another document, which the deck would cover.
    app.shell.currentChanged?.connect((_, { newValue }) => {
      if (this.deck && !this.#opening && newValue !== this.deck.panel) this.stop();
    });
  }

  /** Carry on where this tab was before a reload; a new tab gives the talk that was asked for. */
  async resume(asked) {
    const plan = JSON.parse(sessionStorage.getItem(MEMORY)) ?? asked;
    if (plan?.path) await this.start(plan);
  }

  /** Show the notebook at `path` from the step that holds `cell`; `run` runs its cells first. */
  async start({ path, cell = 0, tour = false, run = false }) {
    this.#opening = true;
    let panel;
    try {
      panel = await this.app.commands.execute("docmanager:open", { path, factory: "Notebook" });
      await Promise.all([panel.context.ready, panel.revealed]);
      this.deck?.close();
      this.runs = run;
      this.deck = new Deck(panel, tour, (place) =>
        sessionStorage.setItem(MEMORY, JSON.stringify({ path: panel.context.path, run, ...place })),
      );
      this.deck.showCell(cell);
    } finally {
      this.#opening = false;
    }
    if (run && !this.#alreadyRun.has(panel)) await this.#runAll(this.deck);
  }

  stop() {
    this.deck.close();
    this.deck.panel.content.activate();
    this.deck = null;
    this.#alreadyRun = new WeakSet();
    sessionStorage.setItem(MEMORY, "{}");
  }

  /** One step forwards (1) or back (-1). */
  async move(by) {
    if (this.#opening || this.deck.move(by) || !this.deck.tour) return;
    this.#opening = true;
    const path = await this.#nextOnTour(by).finally(() => (this.#opening = false));
    if (path && this.deck) {
      await this.start({ path, cell: by > 0 ? 0 : Infinity, tour: true, run: this.runs });
    }
  }

  /** Run the cell being edited without moving on, as Shift+Enter otherwise would. */
  runCell() {
    const { deck } = this;
    this.lab.NotebookActions.run(deck.notebook, deck.panel.sessionContext);
    deck.closeEditor();
  }

  async #runAll(deck) {
    const { panel } = deck;
    this.#alreadyRun.add(panel);
    deck.status = "running the cells…";
    await panel.sessionContext.ready;
    const code = deck.notebook.widgets.filter((cell) => cell.model.type === "code");
    const running = this.lab.NotebookActions.runCells(deck.notebook, code, panel.sessionContext);
    const ran = await running.catch(() => false);
    deck.status = ran || !code.length ? "" : "a cell failed: press Esc to see it";
  }

  async #nextOnTour(by) {
    const { contents } = this.app.serviceManager;
    const here = this.deck.panel.context.path;
    const folder = await contents.get(this.lab.PathExt.dirname(here));
    const paths = folder.content
      .filter(({ name }) => /^\d\d_.*\.ipynb$/.test(name) && !name.includes("-Copy"))
      .map((file) => file.path)
      .filter((path) => (by > 0 ? path > here : path < here))
      .sort();
    for (const path of by > 0 ? paths : paths.reverse()) {
      const { cells } = (await contents.get(path)).content;
      if (cells.some((cell) => cell.metadata.tags?.includes("tour"))) return path;
    }
    return null;
  }
}
