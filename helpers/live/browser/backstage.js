// For every frame, the browser sorts the formulas of nearby cells into layers again, even those
// out of sight. That takes longer than painting the figure, so a drag sets those cells aside.

function setAsideDuringDrags(el, signal) {
  let aside = [];
  const restore = () => aside.splice(0).forEach((cell) => cell.classList.remove("gl-aside"));
  const press = ({ target }) => {
    if (!target.closest(".gl-stage, .noUi-target")?.closest(".gl-figure")?.contains(el)) return;
    restore();
    aside = [...(el.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])].filter((cell) => {
      const { top, bottom } = cell.getBoundingClientRect();
      // JupyterLab has made such a cell keep its height while it is not drawn.
      return cell.style.contentVisibility === "auto" && (bottom < 0 || top > innerHeight);
    });
    for (const cell of aside) cell.classList.add("gl-aside");
  };
  const options = { capture: true, passive: true, signal };
  document.addEventListener("pointerdown", press, options);
  for (const end of ["pointerup", "pointercancel", "wheel"]) document.addEventListener(end, restore, options);
  signal.addEventListener("abort", restore);
}
