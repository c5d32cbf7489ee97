// The page never frees a module, and anywidget imports one for every widget. So each figure
// brings only this stub, and figures with the same script share one copy of it.

function load(script) {
  const loaded = (globalThis.gaussianLecturesScripts ??= new Map());
  if (!loaded.has(script)) loaded.set(script, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
  return loaded.get(script);
}

export default () => {
  let widget;
  return {
    async initialize(context) {
      widget = (await load(context.model.get("script"))).default();
      return widget.initialize(context);
    },
    render: (context) => widget.render(context),
  };
};
