// The bar above the game: the switch, the panel toggles and messages. Python decides what it shows.
// It also keeps Python's record of the games in the tab's storage, to hand back after a reload.

const CANNOT_KEEP = "This browser will not keep your game, so a reload would start it afresh.";
const NOT_PART_OF_THE_PUZZLE = ["token", "theme", "palette", "coordinates"];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Session storage belongs to one tab. Two tabs never overwrite each other's game, and the next
// student at this computer does not inherit it.
function shelf() {
  const query = new URLSearchParams(location.search);
  for (const name of NOT_PART_OF_THE_PUZZLE) query.delete(name);
  query.sort();
  const key = `turnred:${location.pathname}?${query}`;
  return {
    read() {
      try {
        return sessionStorage.getItem(key);
      } catch {
        return null;
      }
    },
    write(record) {
      try {
        sessionStorage.removeItem(key); // If the new one does not fit, the old one would mislead.
        sessionStorage.setItem(key, record);
        return true;
      } catch {
        return false;
      }
    },
  };
}

function gameSwitch(games, send) {
  const buttons = games.map(([value, textContent]) => {
    const onclick = () => send({ do: "switch", game: value });
    return element("button", { type: "button", value, textContent, onclick });
  });
  const group = { className: "turnred-bar-switch", role: "group", ariaLabel: "Game" };
  return element("div", group, ...buttons);
}

function panelToggles(panels, send) {
  const labels = panels.map(([value, text]) => {
    const onchange = ({ target }) => send({ do: "toggle", panel: value, on: target.checked });
    return element("label", {}, element("input", { type: "checkbox", value, onchange }), text);
  });
  const group = { className: "turnred-bar-panels", role: "group", ariaLabel: "Panels" };
  return element("div", group, ...labels);
}

function render({ model, el }) {
  const send = (message) => model.send(message);
  const storage = shelf();
  const heading = element("h1", { className: "turnred-bar-heading", textContent: "Loading" });
  const games = gameSwitch(model.get("games"), send);
  const panels = panelToggles(model.get("panels"), send);
  const startOver = element("button", {
    type: "button",
    textContent: "Start over",
    title: "Go back to the puzzle that this link opens",
    onclick: () => send({ do: "start_over" }),
  });
  const notes = element("div", { className: "turnred-bar-messages", role: "alert" });
  const warning = element("div", { className: "turnred-bar-messages", role: "status" });
  const row = element("div", { className: "turnred-bar-row" }, games, panels, startOver);
  const bar = element("div", { className: "turnred-bar" }, heading, row, notes, warning);
  const paragraphs = (texts) => texts.map((textContent) => element("p", { textContent }));

  const replies = {
    show({ game, title, open, messages }) {
      bar.classList.add("turnred-bar-ready");
      heading.textContent = title;
      if (el.closest(".turnred-page")) document.title = title; // Not a notebook's own tab.
      for (const button of games.children) button.ariaPressed = String(button.value === game);
      for (const box of panels.querySelectorAll("input")) box.checked = open.includes(box.value);
      notes.replaceChildren(...paragraphs(messages));
    },
    keep({ record }) {
      if (storage.write(record)) warning.replaceChildren();
      else if (!warning.hasChildNodes()) warning.append(...paragraphs([CANNOT_KEEP]));
    },
  };
  const listen = (message) => replies[message.do]?.(message);

  el.append(bar);
  model.on("msg:custom", listen);
  // The page brings its own URL, so a kernel can be made ready before anybody asks for it.
  send({ do: "open", query: location.search, record: storage.read() });
  return () => model.off("msg:custom", listen);
}

export default { render };
