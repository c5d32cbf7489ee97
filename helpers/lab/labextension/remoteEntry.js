// The container that JupyterLab expects of a prebuilt extension, written by hand so that there is
// nothing to build. It hands JupyterLab's own modules to the plugin, which the package serves.
(() => {
  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["gaussian-lectures"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
      const { createPlugin } = await import(`${baseUrl}gaussian-lectures/plugin.js`);
      const plugin = await createPlugin(load);
      return () => plugin;
    },
  };
})();
