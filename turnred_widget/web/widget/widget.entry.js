// The anywidget's entry point: links a model to a game, a stepper or the dashboard's page.

import { Channel } from "../game/channel.js";
import { html } from "../game/dom.js";
import { mountGame } from "../game/game.js";
import { PANEL_KINDS } from "../game/panel_kinds.js";
import { mountStepper } from "../game/stepper.js";
import { mountPage } from "../page/page.js";
import { commCarrier, initialize, isSaved } from "./comm.js";
import { ExportedChannel } from "./exported.js";

const REMEDY = "Run the cell again or, on a dashboard, reload the page.";
const NOTEBOOK_NOTICES = {
  waiting: "Waiting for the kernel. Your presses are kept.",
  silent: `Still waiting for the kernel. Your presses are kept. Has it stopped? ${REMEDY}`,
  offline: "Waiting for the connection to come back. Your presses are kept.",
  full: "Waiting for the kernel. No more presses can be kept until it answers.",
  gone: `The kernel is gone, so this board takes no presses. ${REMEDY}`,
};
const REOPENED_NOTICES = { gone: "This is how it was when saved. Run the cell to play." };

/** The view, or null while the Box that this widget belongs in has yet to be put together. */
function mount(el, channel) {
  if (channel.screen.kind === "stepper") return mountStepper(el, channel);
  if (el.parentElement?.matches(".turnred")) {
    if (!el.parentElement.querySelector(".turnred-box")) return null;
    el.classList.add("turnred-contents");
    return mountGame(el.parentElement, channel, { host: el, panelKinds: PANEL_KINDS });
  }
  return channel.screen.portable
    ? mountGame(el.appendChild(html("div")), channel, { panelKinds: PANEL_KINDS })
    : null;
}

function openChannel(model, el, onChange) {
  // A notebook that has been reopened has a kernel, or can start one. An exported page cannot.
  if (isSaved(model) && !("kernel" in model.widget_manager)) {
    return new ExportedChannel(model.get("_screen"), model.get("_frames"), onChange);
  }
  const notices = isSaved(model) ? REOPENED_NOTICES : NOTEBOOK_NOTICES;
  return new Channel(commCarrier(model, el, notices), onChange);
}

function render({ model, el }) {
  if (model.get("_screen").kind === "page") {
    return mountPage(el, commCarrier(model, el, isSaved(model) ? REOPENED_NOTICES : {})).close;
  }
  let view = null;
  let frame;
  let seen = model.get("_screen").revision;

  const channel = openChannel(model, el, () => {
    view?.update();
    const { revision, portable, kind, serial } = channel.screen;
    const suitsMarimo = portable || kind === "stepper";
    if (suitsMarimo && revision !== seen && channel.pending.length === 0) {
      seen = revision;
      model.set("_seen", serial);
      model.save_changes();
    }
  });

  const tryToMount = () => {
    view = mount(el, channel);
    if (!view) frame = requestAnimationFrame(tryToMount);
  };
  tryToMount();

  return () => {
    cancelAnimationFrame(frame);
    view?.close();
    channel.close();
  };
}

export default { initialize, render };
