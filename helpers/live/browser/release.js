// JupyterLab keeps every comm that was ever opened, and through its handlers the whole widget.

const ignore = () => {};

function releaseWhenClosed(widget) {
  const { comm } = widget;
  widget.once("comm:close", () => {
    comm.on_msg(ignore);
    comm.on_close(ignore);
  });
  for (const part of ["children", "layout", "style"].flatMap((name) => widget.get(name) ?? [])) releaseWhenClosed(part);
}
