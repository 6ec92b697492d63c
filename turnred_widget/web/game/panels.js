// The panels beside a game. A panel lives as long as the screen lists it.

import { html } from "./dom.js";
import { createPicture } from "./picture.js";

const GOAL_EXTENT = 140;

export const figure = ({ element }) => html("div", { class: "turnred-figure" }, element);

/** With no Python, some parts of a game have a closed channel, which disables their buttons. */
export const channelFor = (channel, part) => channel.forPart?.(part) ?? channel;

function goalPanel() {
  const picture = createPicture(GOAL_EXTENT);
  let small;
  let from;
  return {
    title: "Goal",
    elements: [figure(picture)],
    update(panel, { scene }) {
      if (scene !== from) [from, small] = [scene, { ...scene, buttonSize: null }];
      picture.show(small, panel);
    },
    close: picture.close,
  };
}

/** `elements` are two groups of panels: the first stands beside the game, and the second below. */
export function createPanels(channel, onPoint, panelKinds) {
  const [beside, below] = ["beside", "below"].map((place) =>
    html("div", { class: `turnred-panels turnred-${place}` }),
  );
  const open = new Map();

  function add(kind) {
    const panel = (panelKinds[kind] ?? goalPanel)(channelFor(channel, kind), onPoint);
    const attributes = { "data-panel": kind, role: "group", "aria-label": panel.title };
    const title = html("div", { class: "turnred-panel-title" }, panel.title);
    panel.box = html("div", { class: "turnred-panel", ...attributes }, title, ...panel.elements);
    open.set(kind, panel);
  }

  function keepOnly(kinds) {
    for (const [kind, panel] of open) {
      if (kinds.includes(kind)) continue;
      panel.close?.();
      panel.box.remove();
      open.delete(kind);
    }
  }

  return {
    elements: [beside, below],
    /** Open just these panels, in this order, with the first `countBeside` beside the game. */
    arrange(kinds, countBeside) {
      keepOnly(kinds);
      for (const [index, kind] of kinds.entries()) {
        if (!open.has(kind)) add(kind);
        const [group, place] = index < countBeside ? [beside, index] : [below, index - countBeside];
        const [{ box }, there] = [open.get(kind), group.children[place] ?? null];
        if (there !== box) group.insertBefore(box, there);
      }
    },
    update(descriptions, context) {
      for (const description of descriptions)
        open.get(description.kind).update(description, context);
    },
    close: () => keepOnly([]),
  };
}
