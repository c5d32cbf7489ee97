// Replays the steps of recorder.py on a canvas.

const MOVE = 1, CURVE3 = 3, CURVE4 = 4, CLOSE = 79; // matplotlib's path codes

function unpack(steps, buffers) {
  // A copy, because a message's bytes need not start on a four-byte boundary.
  const copies = buffers.map((view) => view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
  return { steps, buffers: copies, numbers: new Float32Array(copies[0]) };
}

function outlines({ xy, ends, codes }, numbers) {
  const v = numbers.subarray(...xy);
  const code = codes && numbers.subarray(...codes);
  let i = 0;
  return Array.from(numbers.subarray(...ends), (end) => {
    const path = new Path2D();
    for (let penUp = true; i < end; i++) {
      const x = v[2 * i], y = v[2 * i + 1], kind = code?.[i];
      if (kind === CLOSE) path.closePath();
      else if (Number.isNaN(x + y)) penUp = true;
      else if (penUp || kind === MOVE) { path.moveTo(x, y); penUp = false; }
      else if (kind === CURVE3) { path.quadraticCurveTo(x, y, v[2 * i + 2], v[2 * i + 3]); i += 1; }
      else if (kind === CURVE4) { path.bezierCurveTo(x, y, ...v.subarray(2 * i + 2, 2 * i + 6)); i += 2; }
      else path.lineTo(x, y);
    }
    return path;
  });
}

function colours(rgba) {
  const byte = (i) => Math.round(255 * rgba[i]).toString(16).padStart(2, "0");
  return Array.from({ length: rgba.length / 4 }, (_, n) =>
    rgba[4 * n + 3] > 0 ? `#${byte(4 * n)}${byte(4 * n + 1)}${byte(4 * n + 2)}${byte(4 * n + 3)}` : null);
}

function paintPaths(context, step, { numbers }) {
  const paths = outlines(step, numbers);
  const [at, widths] = [step.at, step.widths].map((slice) => numbers.subarray(...slice));
  const [fills, strokes] = [step.fills, step.strokes].map((slice) => colours(numbers.subarray(...slice)));
  const { a, d, e, f } = context.getTransform();
  context.lineCap = step.cap;
  context.lineJoin = step.join;
  let lastFill, lastStroke, lastDash;
  for (let i = 0; i < Math.max(paths.length, at.length / 2); i++) {
    const path = paths[i % paths.length], width = widths[i % widths.length];
    const fill = fills[i % fills.length], stroke = strokes[i % strokes.length];
    if (at.length) {
      const x = at[(2 * i) % at.length], y = at[(2 * i + 1) % at.length];
      if (Number.isNaN(x + y)) continue;
      context.setTransform(a, 0, 0, d, e + a * x, f + d * y);
    }
    if (fill) {
      if (fill !== lastFill) context.fillStyle = lastFill = fill;
      context.fill(path);
    }
    if (stroke && width > 0) {
      const dash = step.dashes[i % step.dashes.length];
      if (stroke !== lastStroke) context.strokeStyle = lastStroke = stroke;
      if (dash !== lastDash) {
        lastDash = dash;
        context.setLineDash(dash.slice(1));
        context.lineDashOffset = dash[0] ?? 0;
      }
      context.lineWidth = width;
      context.stroke(path);
    }
  }
}

function paintText(context, { text, origin: [x, y, angle], width, anchor, size, style, family, colour, halo }) {
  context.translate(x, y);
  context.rotate((angle * Math.PI) / 180);
  context.scale(1, -1);
  // Verdana has nearly the widths of matplotlib's own font, which few computers have installed.
  context.font = `${style} ${size}px "${family}", Verdana, sans-serif`;
  context.textAlign = ["left", "center", "right"][2 * anchor];
  if (halo) {
    Object.assign(context, { strokeStyle: "white", lineWidth: halo, lineJoin: "round" });
    context.strokeText(text, anchor * width, 0, width * 1.03);
  }
  context.fillStyle = colour;
  context.fillText(text, anchor * width, 0, width * 1.03);
}

function paintImage(context, { image, columns, matrix, smooth }, { buffers }) {
  const pixels = new ImageData(new Uint8ClampedArray(buffers[image]), columns);
  const source = new OffscreenCanvas(pixels.width, pixels.height);
  source.getContext("2d").putImageData(pixels, 0, 0);
  context.transform(...matrix);
  context.imageSmoothingEnabled = smooth;
  context.drawImage(source, 0, 0);
}

function paint(canvas, [width, height], recording) {
  const context = canvas.getContext("2d");
  context.reset();
  context.setTransform(canvas.width / width, 0, 0, -canvas.height / height, 0, canvas.height);
  const snap = (x, pixels) => Math.round(x * pixels) / pixels;
  for (const step of recording.steps) {
    context.save();
    if (step.box) {
      // On whole device pixels, a clip needs no anti-aliasing, which would slow all that it holds.
      const [x0, y0, x1, y1] = step.box.map((x, i) => snap(x, i % 2 ? canvas.height / height : canvas.width / width));
      context.beginPath();
      context.rect(x0, y0, x1 - x0, y1 - y0);
      context.clip();
    }
    if (step.mask) context.clip(outlines(step.mask, recording.numbers)[0]);
    (step.xy ? paintPaths : step.image ? paintImage : paintText)(context, step, recording);
    context.restore();
  }
}
