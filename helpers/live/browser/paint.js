// Replays the steps of recorder.py on a canvas.

const MOVE = 1, CURVE3 = 3, CURVE4 = 4, CLOSE = 79; // matplotlib's path codes

function unpack(steps, buffers) {
  // A copy, because a message's bytes need not start on a four-byte boundary.
  const copies = buffers.map((view) => view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
  return { steps, buffers: copies, numbers: new Float32Array(copies[0]) };
}

// Returns a function that draws outline n with a pen: a Path2D, or the context itself.
function tracer({ xy, ends, codes }, numbers) {
  const v = numbers.subarray(...xy), end = numbers.subarray(...ends);
  const code = codes && numbers.subarray(...codes);
  return (pen, n) => {
    for (let i = n ? end[n - 1] : 0, penUp = true; i < end[n]; i++) {
      const x = v[2 * i], y = v[2 * i + 1], kind = code?.[i];
      if (kind === CLOSE) pen.closePath();
      else if (Number.isNaN(x + y)) penUp = true;
      else if (penUp || kind === MOVE) { pen.moveTo(x, y); penUp = false; }
      else if (kind === CURVE3) { pen.quadraticCurveTo(x, y, v[2 * i + 2], v[2 * i + 3]); i += 1; }
      else if (kind === CURVE4) { pen.bezierCurveTo(x, y, v[2 * i + 2], v[2 * i + 3], v[2 * i + 4], v[2 * i + 5]); i += 2; }
      else pen.lineTo(x, y);
    }
    return pen;
  };
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

function colours(rgba) {
  const byte = (i) => HEX[Math.round(255 * rgba[i])], list = [];
  for (let i = 0; i < rgba.length; i += 4) {
    list.push(rgba[i + 3] > 0 && "#" + byte(i) + byte(i + 1) + byte(i + 2) + byte(i + 3));
  }
  return list;
}

function paintPaths(context, step, { numbers }) {
  const trace = tracer(step, numbers), count = step.ends[1] - step.ends[0];
  const [at, widths] = [step.at, step.widths].map((slice) => numbers.subarray(...slice));
  const [fills, strokes] = [step.fills, step.strokes].map((slice) => colours(numbers.subarray(...slice)));
  // A Path2D is slow to make, and pays only for a marker that is stamped many times.
  const marker = count === 1 && at.length > 2 && trace(new Path2D(), 0);
  const { a, d, e, f } = context.getTransform();
  context.lineCap = step.cap;
  context.lineJoin = step.join;
  let lastFill, lastStroke, lastDash, lastX = 0, lastY = 0;
  for (let i = 0; i < Math.max(count, at.length / 2); i++) {
    const fill = fills[i % fills.length], stroke = strokes[i % strokes.length], width = widths[i % widths.length];
    if (at.length) {
      const x = at[(2 * i) % at.length], y = at[(2 * i + 1) % at.length];
      if (Number.isNaN(x + y)) continue;
      if (x !== lastX || y !== lastY) context.setTransform(a, 0, 0, d, e + a * (lastX = x), f + d * (lastY = y));
    }
    if (!marker) {
      context.beginPath();
      trace(context, i % count);
    }
    if (fill) {
      if (fill !== lastFill) context.fillStyle = lastFill = fill;
      marker ? context.fill(marker) : context.fill();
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
      marker ? context.stroke(marker) : context.stroke();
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
    if (step.mask) context.clip(tracer(step.mask, recording.numbers)(new Path2D(), 0));
    (step.xy ? paintPaths : step.image ? paintImage : paintText)(context, step, recording);
    context.restore();
  }
}
