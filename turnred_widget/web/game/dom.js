// Small helpers for building pages. Text always goes in as text, never as markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

export function button(label, onClick) {
  const element = html("button", { type: "button", class: "turnred-button" }, label);
  element.addEventListener("click", onClick);
  return element;
}

export function buttonRow(label, ...buttons) {
  const attributes = { role: "group", "aria-label": label, tabindex: -1 };
  return html("div", { class: "turnred-buttons", ...attributes }, ...buttons);
}

/** A disabled button drops the focus to the page, so its row takes the focus first. */
export function setEnabled(element, enabled) {
  if (!enabled && element.matches(":focus")) element.parentElement.focus({ preventScroll: true });
  if (element.disabled === enabled) element.disabled = !enabled;
}

/** Write only what differs: a screen reader speaks every write to a live region. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Set an attribute, or with null remove it. */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
}

/** Hand lengths, in pixels, to the style sheets. */
export function setSizes(element, sizes) {
  for (const [name, pixels] of Object.entries(sizes)) {
    element.style.setProperty(`--turnred-${name}`, `${pixels}px`);
  }
}

/** A number with its noun, as in Python's messages. */
export function counted(count, noun) {
  const ending = noun.endsWith("s") ? "es" : "s";
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : ending}`;
}

/** What `use` gives; undefined if the browser's storage is denied, full or damaged. */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A function that calls `draw` only when its argument has changed. */
export function whenChanged(draw) {
  let drawn;
  return (data) => {
    const text = JSON.stringify(data);
    if (text === drawn) return;
    drawn = text;
    draw(data);
  };
}

/** Call `fit` whenever one of the elements is on show at a new size. Returns the clean-up. */
export function watchSize(elements, fit) {
  let frame;
  const observer = new ResizeObserver(() => {
    // Resizing inside the observer's own callback is reported as an error.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => elements[0].clientWidth && fit());
  });
  for (const element of elements) observer.observe(element);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
  };
}

/** Select and copy the text of a field or any other element. Resolves to what to tell the user. */
export async function copyText(element) {
  if (element.select) element.select();
  else getSelection().selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(element.value ?? element.textContent);
    return "Copied.";
  } catch {
    // A page served without HTTPS, as in many classrooms, has no clipboard object.
    return document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.";
  }
}
