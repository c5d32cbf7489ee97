// Times a drag from inside the page, the same way for every library. A real button press holds the
// control; the moves are dispatched here, so that the driver does not compete for the two cores.
// "New pixels" is the end of the first screen refresh after `watched` last changed.

async ([knob, watched, [dx, dy], steps, seconds]) => {
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const refresh = () => new Promise(requestAnimationFrame);
  const painted = async () => {
    await refresh();
    const { port1, port2 } = new MessageChannel();
    await new Promise((done) => ((port1.onmessage = done), port2.postMessage(0)));
    return performance.now();
  };
  const box = knob.getBoundingClientRect(), isHandle = knob.matches(".gl-handle");
  const move = (share) => {
    const at = { clientX: box.x + box.width / 2 + share * dx, clientY: box.y + box.height / 2 + share * dy };
    const options = { ...at, bubbles: true, buttons: 1, pointerId: 1 };
    knob.dispatchEvent(isHandle ? new PointerEvent("pointermove", options) : new MouseEvent("mousemove", options));
  };

  let shownAt = 0, changes = 0, last = Promise.resolve();
  const observer = new MutationObserver((records) => {
    const ours = records.some(({ attributeName }) => ["data-frames", "d", "transform"].includes(attributeName));
    const image = records.flatMap(({ addedNodes }) => [...addedNodes]).map((node) => node.matches?.("img") ? node : node.querySelector?.("img")).find(Boolean);
    if (!ours && !image) return;
    changes++;
    last = Promise.resolve(image?.decode().catch(() => {})).then(painted).then((time) => (shownAt = time));
  });
  observer.observe(watched, { subtree: true, childList: true, attributes: true });
  const quiet = async (ms) => {
    for (let seen = -1; seen !== changes; await sleep(ms)) seen = changes;
    await last;
  };
  const pause = watched.querySelector(".gl-stage, .echo") ? 45 : 300;

  const latencies = [];
  for (let i = 0; i < steps; i++) {
    await sleep(17 * ((i * 0.618) % 1)); // input comes at any phase of the screen's refresh
    const before = changes, start = performance.now();
    move(i % 2 ? 0.3 * (i / steps) : 1 - 0.3 * (i / steps));
    while (changes === before && performance.now() - start < 1500) await sleep(15);
    await quiet(pause);
    if (changes > before) latencies.push(shownAt - start);
  }

  // bqplot's three marks change at different refreshes. Together they are one frame, so one counts.
  const picture = () => watched.querySelector(".curve .line")?.getAttribute("d") ?? changes;
  let frames = 0, inputs = 0, end, seen = picture();
  const position = () => (isHandle ? Math.random() : knob.parentElement.style.transform);
  for (const start = await refresh(); (end = await refresh()) - start < seconds * 1000; ) {
    frames += picture() !== seen;
    seen = picture();
    const before = position();
    move(Math.abs((((end - start) / 400) % 2) - 1));
    inputs += position() !== before;
  }
  end = performance.now();
  await quiet(500);
  observer.disconnect();
  latencies.sort((a, b) => a - b);
  return {
    latency: latencies[latencies.length >> 1] ?? NaN,
    fps: frames / seconds,
    inputs: inputs / seconds,
    landing: Math.max(0, shownAt - end),
  };
}
