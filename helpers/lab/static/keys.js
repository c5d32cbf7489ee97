// What keys and clicks do during a talk. They are caught at the window, ahead of every control.

const CONTROL = ".jupyter-widgets, .gl-figure, input, select, textarea";
const PRESSABLE = "a, button, summary";
const NO_SHORTCUTS = "data-lm-suppress-shortcuts";

export function listen(talk) {
  const does = {
    forward: () => talk.move(1),
    back: () => talk.move(-1),
    first: () => talk.deck.showCell(0),
    last: () => talk.deck.showCell(Infinity),
    edit: () => talk.deck.openEditor(),
    done: () => talk.deck.closeEditor(),
    run: () => talk.runCell(),
    tour: () => talk.deck.toggleTour(),
    fill: () => document.documentElement.requestFullscreen(),
    leave: () => talk.stop(),
  };
  const during = (type, handle) =>
    window.addEventListener(type, (event) => talk.deck && handle(event), true);

  during("keydown", (event) => {
    const { target } = event;
    // Dialogues and the command palette lie outside the deck, and keep their keys.
    if (target !== document.body && !target.closest(".gl-deck")) return;
    const action = meaning(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      does[action]();
    } else if (!target.closest(".cm-editor") && !event.ctrlKey && !event.metaKey) {
      // Otherwise a stray X or D, D would delete a cell behind the slide.
      target.setAttribute(NO_SHORTCUTS, "");
      setTimeout(() => target.removeAttribute(NO_SHORTCUTS));
    }
  });
  during("click", ({ target }) => does[target.closest(".gl-footer button")?.dataset.does]?.());
  during("dblclick", (event) => event.target.closest("details") && event.stopPropagation());
  during("toggle", ({ target }) => {
    if (!target.open) return;
    for (const other of target.closest(".jp-MarkdownCell")?.querySelectorAll("details") ?? []) {
      if (!other.contains(target)) other.open = false;
    }
  });
}

function meaning({ key, code, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (key === "Enter" && (shiftKey || ctrlKey || metaKey || altKey)) return "run";
  if (altKey && code === "KeyP" && !target.closest(".cm-editor")) return "leave";
  if (ctrlKey || metaKey || altKey) return null;
  if (key === "PageDown") return "forward";
  if (key === "PageUp") return "back";
  if (target.closest(".cm-editor")) {
    return key === "Escape" && !target.closest(".jp-mod-completer-active") ? "done" : null;
  }
  if (key === "Escape") return "leave";
  if (target.closest(CONTROL)) return null;
  if (target.closest(PRESSABLE) && [" ", "Enter"].includes(key)) return null;
  return {
    ArrowRight: "forward",
    ArrowDown: "forward",
    " ": shiftKey ? "back" : "forward",
    ArrowLeft: "back",
    ArrowUp: "back",
    Home: "first",
    End: "last",
    Enter: "edit",
    t: "tour",
    f: "fill",
  }[key];
}
