// Carries input to Python and frames back. Two requests may be on their way at a time. Input that
// comes meanwhile is merged, the newest value winning, so a slow kernel builds no backlog.

const IN_FLIGHT = 2, PATIENCE_MS = 1500, RETRIES = 5;
// Each time the kernel turns busy or idle, JupyterLab redraws its indicators and fetches another
// tab icon. That costs more than a frame does, so a frame does not count as being busy.
const QUIETLY = { iopub: { status: ({ content }) => (content.execution_state = "idle") } };

class Channel {
  views = new Set();
  sliders = {};
  flying = new Map();
  pending = null;
  retries = 0;
  sent = 0;
  name = Math.random().toString(36).slice(2); // other tabs see our answers too

  constructor(model) {
    this.model = model;
    model.on("msg:custom", (frame, buffers) => this.receive(frame, buffers));
    model.once("destroy", () => clearTimeout(this.timer));
    for (const [name, id] of Object.entries(model.get("setup").sliders)) {
      model.widget_manager.get_model(id).then((slider) => this.pace(name, slider));
    }
  }

  // A slider's own messages stall near 20 a second, so its value travels with our requests.
  pace(name, slider) {
    const position = (value) => (slider.has("base") ? Math.log(value) / Math.log(slider.get("base")) : value);
    const setState = slider.set_state.bind(slider);
    let known = slider.get("value");
    slider.set_state = (state) => {
      known = state.value ?? known;
      setState(state);
    };
    slider.save_changes = () => {
      const value = slider.get("value");
      // The slider fits whatever Python gives it to its range and step. That is not input.
      const given = Math.min(Math.max(position(known), slider.get("min")), slider.get("max"));
      if (Math.abs(position(value) - given) <= 0.501 * slider.get("step")) return;
      known = value;
      this.report((request) => (request.sliders[name] = value));
    };
    this.sliders[name] = (value) => value !== known && slider.set_state({ value });
  }

  report(edit) {
    edit((this.pending ??= { sliders: {}, moves: [] }));
    if (this.retries > RETRIES) this.retry();
    this.flush();
  }

  move(move) {
    this.report(({ moves }) => {
      const last = moves.at(-1);
      if (move.to && !move.add && last?.to && last.name === move.name && last.index === move.index) last.to = move.to;
      else moves.push(move);
    });
  }

  greet() {
    this.report((request) => (request.version = this.version));
  }

  flush() {
    if (!this.pending || this.flying.size >= (this.retries ? 1 : IN_FLIGHT)) return;
    const id = `${this.name}-${this.sent++}`;
    this.flying.set(id, this.pending);
    const request = { ...this.pending, id };
    this.pending = null;
    this.timer ??= setTimeout(() => this.stall(), PATIENCE_MS * 2 ** Math.min(this.retries, RETRIES));
    try {
      this.model.send(request, QUIETLY);
    } catch {
      // The kernel is gone. The stall that follows tells the user.
    }
  }

  stall() {
    this.timer = null;
    for (const view of this.views) view.showStalled(true);
    if (++this.retries <= RETRIES) this.retry();
  }

  // The connection may have dropped. Positions are safe to say twice; additions and nudges are not.
  retry() {
    const lost = [...this.flying.values()], newer = this.pending ?? { sliders: {}, moves: [] };
    this.flying.clear();
    this.retries = Math.min(this.retries, RETRIES);
    this.pending = {
      ...newer,
      sliders: Object.assign({}, ...lost.map((request) => request.sliders), newer.sliders),
      moves: [...lost.flatMap((request) => request.moves).filter((move) => move.to && !move.add), ...newer.moves],
    };
    this.flush();
  }

  receive(frame, buffers) {
    if (frame.answers?.startsWith(this.name)) {
      clearTimeout(this.timer);
      this.retries = 0;
      // Answers come in order, so any earlier request is done with too.
      for (const id of this.flying.has(frame.answers) ? [...this.flying.keys()] : []) {
        this.flying.delete(id);
        if (id === frame.answers) break;
      }
      this.timer = this.flying.size ? setTimeout(() => this.stall(), PATIENCE_MS) : null;
      for (const view of this.views) view.showStalled(false);
      this.flush();
    }
    if (frame.background) {
      this.background = unpack(frame.background.steps, buffers.slice(frame.background.first));
      this.version = frame.version;
    } else if (frame.version !== this.version) this.greet();
    this.frame = frame;
    this.moving = unpack(frame.steps, buffers.slice(0, frame.background?.first));
    const unanswered = [this.pending, ...this.flying.values()];
    for (const [name, value] of Object.entries(frame.sliders)) {
      if (!unanswered.some((request) => request && name in request.sliders)) this.sliders[name]?.(value);
    }
    for (const view of this.views) view.show();
    this.tick();
  }

  // While an animation plays, the passing of time is input like any other.
  tick() {
    if (this.ticking || !this.frame.playing) return;
    this.ticking = true;
    let before = performance.now();
    const next = () => {
      const now = performance.now(), seconds = Math.min((now - before) / 1000, 0.25);
      const watched = [...this.views].some((view) => view.inSight);
      before = now;
      this.ticking = this.frame.playing && watched && !this.retries;
      if (this.ticking) {
        this.report((request) => (request.seconds = Math.min((request.seconds ?? 0) + seconds, 0.5)));
        requestAnimationFrame(next);
      } else if (this.frame.playing && !watched) this.report((request) => (request.hidden = true));
    };
    requestAnimationFrame(next);
  }
}
