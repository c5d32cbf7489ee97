// Lets the user take hold of a figure's handles with a mouse, a finger or the keyboard. Python
// draws them; these invisible elements give them a large target, a cursor and a focus ring.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function element(parent, className, attributes = {}) {
  const child = parent.appendChild(document.createElement("div"));
  child.className = className;
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  return child;
}

class Handles {
  targets = new Map();
  drags = new Map();
  handles = {};

  constructor(stage, size, channel) {
    Object.assign(this, { stage, size, channel });
    stage.addEventListener("pointerdown", (event) => this.press(event));
    stage.addEventListener("pointermove", (event) => this.drag(event));
    stage.addEventListener("lostpointercapture", (event) => this.drags.delete(event.pointerId));
  }

  show(handles) {
    this.handles = handles;
    const [width, height] = this.size, unused = new Set(this.targets.keys());
    const place = (name, index, label, [x, y, w, h]) => {
      const key = `${name}/${index}`, percent = (part, whole) => `${(100 * part) / whole}%`;
      if (!this.targets.has(key)) this.targets.set(key, this.create(name, index, label));
      const { style } = this.targets.get(key);
      Object.assign(style, { left: percent(x, width), bottom: percent(y, height) });
      if (w) Object.assign(style, { width: percent(w, width), height: percent(h, height) });
      unused.delete(key);
    };
    for (const [name, { label, points, area }] of Object.entries(handles)) {
      if (area) place(name, null, label, area);
      points.forEach((point, i) => place(name, i, points.length > 1 ? `${label} ${i + 1}` : label, point));
    }
    for (const key of unused) {
      this.targets.get(key).remove();
      this.targets.delete(key);
    }
  }

  create(name, index, label) {
    const isArea = index === null, { grow, axis } = this.handles[name];
    const target = element(this.stage, isArea ? "gl-area" : "gl-handle", { "data-name": name, "data-axis": axis });
    if (isArea && !grow) return target;
    target.tabIndex = 0;
    target.role = "application";
    target.ariaLabel = isArea ? `${label}: press Enter to add a point` : `${label}: move with the arrow keys`;
    target.addEventListener("keydown", (event) => {
      const by = ARROWS[event.key]?.map((sign) => sign * (event.shiftKey ? 5 : 1));
      if (isArea && event.key === "Enter" && !event.shiftKey) this.channel.move({ name, index: -1, add: true, by: [0, 0] });
      else if (by) this.channel.move({ name, index: index ?? -1, by });
      else if (grow && ["Delete", "Backspace"].includes(event.key)) this.channel.move({ name, index: index ?? -1, remove: true });
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    return target;
  }

  // In figure pixels. `offsetX` would be wrong under CSS zoom.
  locate({ clientX, clientY }) {
    const box = this.stage.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * this.size[0], ((box.bottom - clientY) / box.height) * this.size[1]];
  }

  press(event) {
    if (event.button || !event.target.dataset.name) return;
    const [x, y] = this.locate(event), onArea = event.target.className === "gl-area";
    const names = onArea ? [event.target.dataset.name] : Object.keys(this.handles);
    // Targets overlap, so the nearest point wins and not the topmost.
    const [nearest] = names
      .flatMap((name) => this.handles[name].points.map(([px, py], index) => ({ name, index, grip: [px - x, py - y] })))
      .sort((a, b) => Math.hypot(...a.grip) - Math.hypot(...b.grip));
    const name = onArea ? names[0] : nearest.name, { grow, full } = this.handles[name];
    // On a growing group a target is as small as its mark, or points could not be put side by side.
    const adding = grow && (onArea || Math.hypot(...nearest.grip) > (event.pointerType === "touch" ? 16 : 9));
    event.preventDefault();
    if (grow && event.shiftKey) return onArea || this.channel.move({ name, index: nearest.index, remove: true });
    if (adding ? full : !nearest) return;
    const held = { name, index: adding ? -1 : nearest.index, grip: adding || onArea ? [0, 0] : nearest.grip };
    if (adding || onArea) this.channel.move({ name, index: held.index, add: adding, to: [x, y] });
    this.drags.set(event.pointerId, held);
    this.stage.setPointerCapture(event.pointerId);
  }

  drag(event) {
    const held = this.drags.get(event.pointerId);
    if (!held) return;
    const [x, y] = this.locate(event);
    this.channel.move({ name: held.name, index: held.index, to: [x + held.grip[0], y + held.grip[1]] });
  }
}
