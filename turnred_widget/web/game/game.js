// One game on the page: its lights, caption, controls, status bar and panels.

import { LiveBoard } from "./board.js";
import { createControls, createFullScreenButton, fullScreenElement } from "./controls.js";
import { html, setAttribute, setSizes, setText, watchSize } from "./dom.js";
import { guardKeys } from "./input.js";
import { canFill, filling, flowing } from "./layouts.js";
import { createLevels } from "./levels.js";
import { channelFor, createPanels } from "./panels.js";
import { played, refusal } from "./rules.js";
import { cellAt, effectOf } from "./scene.js";
import { createStage, measure } from "./stage.js";

const PADDING = 12; // The root's own, across and down.

/** The height of the notebook or window that shows this element. */
function heightOfNotebook(root) {
  const scroller = root.closest(".jp-WindowedPanel-outer");
  if (scroller) return scroller.clientHeight - PADDING;
  // A frame that holds one output, as in Colab, grows to fit it.
  return window === window.top ? window.innerHeight - 4 * PADDING : 0.7 * screen.availHeight;
}

/**
 * Draw a game into `root`, or into a `host` directly inside it. Call `update` whenever the channel
 * changes. A channel has the `screen`, the `pending` actions, a `notice`, `isClosed` and `send`.
 * With `heightOfRoom` the game fills that many pixels, as it does on a projector.
 * Only the goal's panel is built in, which keeps a hand-out small: `panelKinds` has any others.
 */
export function mountGame(root, channel, { host = root, heightOfRoom, panelKinds = {} } = {}) {
  const part = (name, attributes, ...children) =>
    html("div", { class: `turnred-${name}`, ...attributes }, ...children);
  const [title, rule, floor] = ["title", "rule", "floor"].map((name) => part(name));
  const caption = part("caption", { role: "status", "aria-live": "polite" });
  const moves = html("span", { class: "turnred-moves" });
  const notice = html("span", { class: "turnred-notice" });
  const author = part("author", { role: "status" });
  const footer = part("footer", {}, part("status", { role: "status" }, moves, " ", notice), author);
  const levels = createLevels((index) => channel.send({ do: "level", index }));
  const controls = createControls(channel, update);
  const panels = createPanels(channel, point, panelKinds);
  const stage = createStage(root);
  root.classList.add("turnred", "turnred-theme");
  host.append(part("heading", {}, title, rule, levels.element), ...stage.elements, floor);
  host.append(caption, controls.element, footer, ...panels.elements);
  if (channel.screen.projector) {
    root.toggleAttribute("data-projector");
    footer.append(createFullScreenButton(root));
    heightOfRoom ??= () => heightOfNotebook(root);
  }

  let scene;
  let sceneText;
  let kinds = [];
  let position;
  let pointed = null;
  let refused = { why: "" };

  const board = new LiveBoard(floor, root.querySelector(".turnred-box"), {
    onReady: update,
    onPoint: point,
    onPress(index) {
      // Behind another action, such as a new deal, only Python can tell whether a press counts.
      const isSure = channel.pending.every((action) => action.do === "press");
      refused = { why: isSure ? refusal(position, index) : "", values: position.values };
      if (refused.why || (position.locked && channel.pending.length === 0)) update();
      else channel.send({ do: "press", cell: cellAt(scene, index) });
    },
  });

  function showsFootprint() {
    return kinds.includes("matrix") || (!scene.classic && !position.setup);
  }

  function point(index) {
    if (index === pointed) return;
    pointed = index;
    if (showsFootprint()) update();
  }

  function fit() {
    const width = root.clientWidth ? root.clientWidth - PADDING : Infinity;
    const isFullScreen = fullScreenElement() === root;
    const room = isFullScreen ? window.innerHeight : heightOfRoom?.();
    const height = width < Infinity && room ? Math.floor(room) - PADDING : 0;
    const isFilled = canFill(kinds, width, height);
    const plan = isFilled
      ? filling(scene, kinds, width, height)
      : flowing(scene, kinds, width, height);
    setAttribute(root, "data-filled", plan.mode ?? null);
    setSizes(root, { ...plan.lengths, room: height + PADDING });
    root.style.setProperty("--turnred-rows", plan.grid?.rows ?? 1);
    root.style.setProperty("--turnred-last-span", plan.grid?.lastSpan ?? 1);
    // Large figures go last on a projector, since the last panel gets any room that is left over.
    const isLate = (kind) => (isFilled ? ["share", "scramble", "matrix"].indexOf(kind) : 0);
    panels.arrange(
      [...kinds].sort((one, other) => isLate(one) - isLate(other)),
      plan.beside,
    );
    const [across, down] = isFilled ? [floor.clientWidth, floor.clientHeight] : [];
    stage.draw(scene, plan.sizes ?? measure(scene, Infinity, across, down));
  }

  function update() {
    const { screen } = channel;
    const isNewScene = screen.scene !== sceneText;
    if (isNewScene) [sceneText, scene, pointed] = [screen.scene, JSON.parse(screen.scene), null];
    position = played(scene, screen.position, channel.pending);
    const problem = (refused.values === position.values && refused.why) || screen.error;
    setText(title, screen.title ?? "");
    setText(rule, screen.rule ?? "");
    levels.update([screen.levels, channelFor(channel, "levels").isClosed]);
    setText(caption, problem || position.caption);
    setAttribute(caption, "data-tone", problem ? "error" : position.tone);
    controls.update(position);
    setText(moves, `Moves: ${position.moves}`);
    setText(notice, channel.notice);
    setText(author, screen.author && controls.showsAuthor(position) ? `By ${screen.author}` : "");
    root.toggleAttribute("data-closed", channel.isClosed);
    root.toggleAttribute("data-pending", channel.pending.length > 0);

    const before = kinds;
    kinds = screen.panels.map(({ kind }) => kind);
    if (isNewScene || `${kinds}` !== `${before}`) fit();
    const changed = pointed !== null && showsFootprint() ? effectOf(scene, pointed) : [];
    board.show(scene, screen.boxed, { ...position, changed });
    stage.ring(changed);
    panels.update(screen.panels, { scene, pointed });
  }

  update();
  const onResize = () => root.clientWidth && fit();
  window.addEventListener("resize", onResize);
  const stops = [watchSize([root, floor], fit), guardKeys(root)];
  return {
    update,
    fit,
    close() {
      window.removeEventListener("resize", onResize);
      for (const stop of stops) stop();
      board.close();
      panels.close();
    },
  };
}
