// The carrier for a Jupyter comm. Front ends other than Jupyter's own tell nothing of their kernel,
// and there only a missing acknowledgement shows that something is wrong.

const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

/** Was this model read from a file? anywidget hides its comm, but not its layout's. */
export const isSaved = (model) => model.get("layout")?.comm_live === false;

/**
 * An anywidget's `initialize`. If its script took over two seconds to load, anywidget fails on
 * every later message. Then the comm is given to the ordinary handler, and asked for what was lost.
 */
export function initialize({ model }) {
  const layout = model.get("layout");
  if (!layout?.comm_live) return;
  model.widget_manager.get_model(model.get("_comm_id")).then(async (own) => {
    try {
      await own._handle_comm_msg({ content: { data: {} } });
    } catch {
      own.comm.on_msg(layout._handle_comm_msg.bind(own));
      own.comm.send({ method: "request_state" }, {});
    }
  });
}

export function commCarrier(model, el, notices) {
  const manager = model.widget_manager;
  const kernel = manager?.kernel;
  let hasEnded = isSaved(model);
  return {
    notices,
    open(onScreen) {
      const deliver = () => onScreen(model.get("_screen"));
      const onChange = () => {
        deliver();
        manager?.setDirty?.(); // A JupyterLab that saves widgets now has something to save.
      };
      const onStatus = (_, status) => {
        hasEnded ||= ENDED.includes(status);
      };
      model.on("change:_screen", onChange);
      kernel?.statusChanged?.connect(onStatus);
      deliver();
      return () => {
        model.off("change:_screen", onChange);
        kernel?.statusChanged?.disconnect(onStatus);
      };
    },
    send: (message) => model.send(message),
    get state() {
      if (hasEnded || kernel?.isDisposed) return "gone";
      if (el.classList.contains("jupyter-widgets-disconnected")) return "gone";
      return ["connecting", "disconnected"].includes(kernel?.connectionStatus) ? "offline" : "open";
    },
  };
}
