// Joins the slides to JupyterLab: commands, a toolbar button, and the talk that `present` asks for.
import { Talk } from "./talk.js";

const TOGGLE = "gaussian-lectures:slides";

export async function createPlugin(load) {
  const names = ["apputils", "coreutils", "notebook", "ui-components"];
  const modules = await Promise.all(names.map((name) => load(`@jupyterlab/${name}`)));
  const lab = Object.assign({}, ...modules);
  const href = new URL("deck.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  return {
    id: "gaussian-lectures:plugin",
    description: "Shows a notebook as slides.",
    autoStart: true,
    requires: [lab.INotebookTracker],
    optional: [lab.ICommandPalette],
    activate: (app, notebooks, palette) => activate(lab, app, notebooks, palette),
  };
}

function activate(lab, app, notebooks, palette) {
  const talk = new Talk(app, lab);
  const start = (options) => talk.start({ path: notebooks.currentWidget.context.path, ...options });
  const toggle = () =>
    talk.deck ? talk.stop() : start({ cell: notebooks.currentWidget.content.activeCellIndex });
  const commands = [
    [TOGGLE, "Show Slides", toggle],
    ["gaussian-lectures:present", "Run All Cells and Show Slides", () => start({ run: true })],
    ["gaussian-lectures:tour", "Run All Cells and Give the Tour", () => start({ run: true, tour: true })],
  ];
  for (const [command, label, execute] of commands) {
    app.commands.addCommand(command, { label, execute, isEnabled: () => !!notebooks.currentWidget });
    palette?.addItem({ command, category: "Slides" });
  }
  app.commands.addKeyBinding({ command: TOGGLE, keys: ["Alt P"], selector: ".jp-mod-commandMode" });

  notebooks.widgetAdded.connect(async (_, panel) => {
    const button = new lab.ToolbarButton({
      label: "Slides",
      tooltip: "Show this notebook as slides (Alt+P)",
      onClick: () => talk.start({ path: panel.context.path, cell: panel.content.activeCellIndex }),
    });
    await panel.context.ready;
    if (!panel.toolbar.insertAfter("cellType", "slides", button)) panel.toolbar.addItem("slides", button);
    await warnOfShadow(lab, app, panel);
  });

  const asked = lab.PageConfig.getOption("gaussianLecturesTalk");
  app.restored.then(() => talk.resume(asked && { ...JSON.parse(asked), run: true }));
}

// A kernel imports from its notebook's folder first, so a helpers.py there hides the course's.
async function warnOfShadow(lab, app, panel) {
  const imports = (cell) => cell.sharedModel.source.includes("helpers.figures");
  if (![...panel.model.cells].some(imports)) return;
  const folder = await app.serviceManager.contents.get(lab.PathExt.dirname(panel.context.path));
  if (folder.content.some((file) => file.name === "helpers.py")) {
    lab.Notification.error(
      "The helpers.py beside this notebook shadows the course's helpers package. " +
        "Rename it, then restart the kernel.",
      { autoClose: false },
    );
  }
}
