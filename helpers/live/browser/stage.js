// One view of a figure: the instruction, two stacked canvases, the read-out and any error.

const STALLED = "Waiting for Python. If the kernel was restarted, run this cell again.";

class View {
  frames = 0;
  lifetime = new AbortController();

  constructor(el, { size, hint, description }, channel) {
    Object.assign(this, { size, channel });
    el.classList.add("gl-view");
    element(el, "gl-hint").textContent = hint;
    this.stage = element(el, "gl-stage", { role: "group", "aria-label": description });
    this.stage.style.setProperty("--aspect", size[0] / size[1]);
    this.canvases = [0, 1].map(() => this.stage.appendChild(document.createElement("canvas")));
    this.stalled = element(this.stage, "gl-stalled", { role: "status" });
    this.readout = element(el, "gl-readout");
    this.error = element(el, "gl-error", { role: "alert" });
    this.handles = new Handles(this.stage, size, channel);
    this.observers = [
      new ResizeObserver(() => this.show(true)),
      new IntersectionObserver((entries) => (this.inSight = entries.at(-1).isIntersecting)),
    ];
    for (const observer of this.observers) observer.observe(this.stage);
    this.followDensity();
    setAsideDuringDrags(el, this.lifetime.signal);
  }

  // Moving the window to a projector changes the density of pixels, and not the size.
  followDensity() {
    const follow = () => {
      this.followDensity();
      this.show(true);
    };
    this.density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.density.addEventListener("change", follow, { once: true, signal: this.lifetime.signal });
  }

  show(resized = false) {
    const { frame, background, moving } = this.channel;
    if (resized) {
      const box = this.stage.getBoundingClientRect();
      for (const canvas of this.canvases) {
        canvas.width = Math.round(box.width * devicePixelRatio);
        canvas.height = Math.round(box.height * devicePixelRatio);
      }
    }
    if (resized || this.painted !== background) {
      paint(this.canvases[0], this.size, (this.painted = background));
      const sizes = [...background.steps, ...moving.steps].filter((step) => step.text).map((step) => step.size);
      this.stage.dataset.minFont = Math.min(this.size[0], ...sizes) / this.size[0];
    }
    paint(this.canvases[1], this.size, moving);
    this.handles.show(frame.handles);
    if (this.html !== frame.readout) this.showReadout((this.html = frame.readout));
    if (this.error.textContent !== frame.error) this.error.textContent = frame.error;
    this.stage.dataset.frames = ++this.frames;
  }

  // New elements make the browser sort the whole notebook into layers again. New text does not.
  showReadout(html) {
    const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
    const markup = html.replace(/>[^<]+/g, ">…");
    if (markup !== this.markup) this.readout.replaceChildren(...fresh.childNodes);
    else {
      const [from, to] = [fresh, this.readout].map((root) => document.createNodeIterator(root, NodeFilter.SHOW_TEXT));
      for (let text; (text = to.nextNode()); ) {
        const { data } = from.nextNode();
        if (text.data !== data) text.data = data;
      }
    }
    this.markup = markup;
  }

  showStalled(stalled) {
    if (stalled || this.stalled.textContent) this.stalled.textContent = stalled ? STALLED : "";
  }

  remove() {
    for (const observer of this.observers) observer.disconnect();
    this.lifetime.abort();
    for (const canvas of this.canvases) canvas.width = 0;
  }
}

const channels = new WeakMap();

export function render(card, el) {
  if (!channels.has(card)) {
    const { frame, buffers } = card.get("opening");
    channels.set(card, new Channel(card));
    // The opening frame may be old, as after a reload, so it must not move the sliders.
    channels.get(card).receive({ ...frame, sliders: {} }, buffers);
    releaseWhenClosed(card);
  }
  const channel = channels.get(card), view = new View(el, card.get("setup"), channel);
  channel.views.add(view);
  channel.greet();
  return () => {
    channel.views.delete(view);
    view.remove();
  };
}
