// What is wrong with the slide on screen, as a list of sentences.
() => {
  const faults = new Set();
  const scroller = document.querySelector(".gl-deck .jp-WindowedPanel-outer");
  const cells = [...scroller.querySelectorAll(".gl-shown")];
  const all = (selector) =>
    cells.flatMap((cell) => [...cell.querySelectorAll(selector)]).filter((e) => e.checkVisibility());
  const quote = (node) => JSON.stringify(node.textContent.trim().slice(0, 40));
  const smallest = innerHeight / 45 - 0.05;

  const tooTall = scroller.scrollHeight - scroller.clientHeight;
  // JupyterLab clips a long formula, so it never widens the scroller.
  const edges = all("mjx-math > *, table, .gl-figure").map((e) => e.getBoundingClientRect().right);
  const tooWide = Math.round(Math.max(scroller.scrollWidth, ...edges) - scroller.clientWidth);
  if (tooTall > 1) faults.add(`${tooTall}px too tall`);
  if (tooWide > 1) faults.add(`${tooWide}px too wide`);
  if (!cells.some((cell) => cell.offsetHeight > 0)) faults.add("the slide is empty");

  for (const element of all(":not(mjx-container *, .gl-stage, .cm-content *)")) {
    const { overflowX, overflowY } = getComputedStyle(element);
    const cutX = overflowX !== "visible" && element.scrollWidth > element.clientWidth + 2;
    const cutY = /auto|scroll/.test(overflowY) && element.scrollHeight > element.clientHeight + 2;
    // Text meant only for screen readers sits in a box one pixel wide.
    if ((cutX || cutY) && element.clientWidth > 1) faults.add(`cut off or scrolls: ${quote(element)}`);
  }

  for (const element of all(":not(mjx-container *, style)")) {
    const words = [...element.childNodes].filter((n) => n.nodeType === Node.TEXT_NODE && n.data.trim());
    if (!words.length) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < smallest) faults.add(`text of ${size.toFixed(1)}px: ${quote(element)}`);
    const prose = element.closest(".jp-RenderedMarkdown, .jp-RenderedLatex") && !element.closest("code");
    if (prose && words.some((n) => /\$|\\[a-zA-Z]{2}/.test(n.data))) faults.add(`untypeset maths: ${quote(element)}`);
  }
  // MathJax shows a command that it does not know in red.
  for (const error of all('mjx-merror, mjx-mtext[style*="color: red"]')) {
    faults.add(`maths error: ${error.dataset.mjxError ?? quote(error.closest("mjx-container"))}`);
  }

  const inked = (canvas) => {
    if (!canvas.width) return false;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).some((pixel, _, pixels) => pixel !== pixels[0]);
  };
  for (const stage of all(".gl-stage")) {
    if (![...stage.querySelectorAll("canvas")].some(inked)) faults.add("a blank figure");
    const size = stage.dataset.minFont * stage.getBoundingClientRect().width;
    if (!(size >= smallest)) faults.add(`figure text of ${size.toFixed(1)}px`);
  }
  for (const cell of cells) {
    if (cell.matches(".gl-folded") && !cell.querySelector(".jp-OutputArea-output")?.offsetHeight) {
      faults.add("a blank figure");
    }
  }
  for (const error of all('.gl-error:not(:empty), [data-mime-type="application/vnd.jupyter.stderr"]')) {
    faults.add(`an error: ${quote(error)}`);
  }
  return [...faults];
}
