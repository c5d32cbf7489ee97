// Jupyter drops a message of over 10 MiB and cuts the connection, so the size is checked here.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button",
    textContent: "Upload a file…",
    onclick: () => input.click(),
  });
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("largest");
    const buffers = fits ? await file.arrayBuffer().then((content) => [content], () => []) : [];
    model.send({ name: file.name, size: file.size }, undefined, buffers);
    input.value = ""; // so that the same file, once mended, can be chosen again
  };
  el.append(button, input);

  // In the list of columns a plain click ticks one, where a browser would untick all the others.
  function tick(event) {
    const option = event.target, list = option.closest?.(".gl-columns select");
    if (!list || option === list || event.shiftKey || !el.closest(".gl-figure")?.contains(list)) return;
    event.preventDefault();
    const { scrollTop } = list;
    option.selected = !option.selected;
    list.dispatchEvent(new Event("change", { bubbles: true }));
    requestAnimationFrame(() => (list.scrollTop = scrollTop));
  }
  document.addEventListener("mousedown", tick, true);
  return () => document.removeEventListener("mousedown", tick, true);
}

export default { render };
