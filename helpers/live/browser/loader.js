// The page never frees a module, and anywidget imports one for every widget. So each figure
// brings only this stub, and figures with the same script share one copy of it.

function load(script) {
  const loaded = (globalThis.gaussianLecturesScripts ??= new Map());
  if (!loaded.has(script)) loaded.set(script, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
  return loaded.get(script);
}

export default {
  async render({ model, el }) {
    const { render } = await load(model.get("script"));
    return render(await model.widget_manager.get_model(model.get("card")), el);
  },
};
