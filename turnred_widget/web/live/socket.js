// The carrier for a WebSocket. It sends one action a message, and reconnects by itself.

const [ENDED, REPLACED, FULL] = [4000, 4001, 4002]; // As in classroom/live/sockets.py.
const LONGEST_MESSAGE = 2 ** 21; // As in classroom/live/server.py.
const BEAT_MS = 5000;
const DEAD_AFTER_MS = 10000;
const RETRY_MS = 1000;

const REASONS = {
  [ENDED]: "The class has ended. If it starts again, this page will join it.",
  [REPLACED]: "This game is now open in another tab. To play it here, reload the page.",
  [FULL]: "The room is full. Keep this page open: the game starts as soon as somebody leaves.",
  refused: "The class has a new link. Reload the page, or open the new link in this tab.",
};

function patched(old, patch) {
  if ("is" in patch) return patch.is;
  const changes = Object.entries(patch.with).map(([key, inner]) => [key, patched(old[key], inner)]);
  return { ...old, ...Object.fromEntries(changes) };
}

export class SocketCarrier {
  screen = null;
  reason = ""; // Why the server will not have this page, if it has said.
  #url;
  #socket;
  #listener;
  #sent = 0; // The number of the last action that this socket has carried.
  #askedAt = null; // When we first spoke with no answer since.

  constructor(path) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
  }

  /** Called with each new connection, before any waiting action is sent. */
  onConnect() {}

  /** Called with each new screen or reason. */
  onChange() {}

  get state() {
    if (this.reason) return "gone";
    return this.#socket.readyState === WebSocket.OPEN ? "open" : "offline";
  }

  get notices() {
    return { gone: this.reason };
  }

  open(onScreen, resend) {
    this.#listener = { onScreen, resend };
    this.#connect();
    setInterval(this.#beat, BEAT_MS);
    addEventListener("visibilitychange", this.#beat); // A phone that wakes asks at once.
    return () => {};
  }

  send({ client, first, actions }) {
    for (const [offset, action] of actions.entries()) {
      const number = first + offset;
      if (number > this.#sent && this.#write(client, number, action)) this.#sent = number;
    }
  }

  /** Send an action that does no harm if it is lost or repeated, ahead of any that are waiting. */
  tell(action) {
    this.#write(`${Math.random()}`, 1, action);
  }

  #write(client, first, action) {
    if (this.#socket.readyState !== WebSocket.OPEN) return false;
    const text = JSON.stringify({ client, first, actions: action ? [action] : [] });
    if (new Blob([text]).size > LONGEST_MESSAGE) {
      const bare = { ...action, record: "", stacks: null };
      return this.#write(client, first, action.record ? bare : { do: "overflow" });
    }
    this.#askedAt ??= performance.now();
    this.#socket.send(text);
    return true;
  }

  #connect = () => {
    const socket = new WebSocket(this.#url);
    [this.#socket, this.#sent, this.#askedAt] = [socket, 0, performance.now()];
    socket.onopen = () => {
      this.onConnect();
      this.#listener.resend();
    };
    socket.onmessage = ({ data }) => {
      [this.screen, this.reason, this.#askedAt] = [
        patched(this.screen, JSON.parse(data)),
        "",
        null,
      ];
      this.onChange();
      this.#listener.onScreen(this.screen);
    };
    socket.onclose = ({ code }) => this.#lose(code);
  };

  /** A connection that dies while a phone sleeps is never reported closed. */
  #beat = () => {
    if (this.#askedAt === null) this.#write("", 1, null);
    else if (performance.now() - this.#askedAt > DEAD_AFTER_MS) this.#lose();
  };

  async #lose(code) {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#askedAt = null;
    this.reason = REASONS[code] ?? this.reason;
    this.onChange();
    if (code === REPLACED) return;
    setTimeout(this.#connect, RETRY_MS * (1 + Math.random()));
    if (code in REASONS) return;
    // A browser does not say why a socket was refused, but the page's own address does.
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (![403, 404].includes(answer?.status)) return;
    this.reason = REASONS.refused;
    this.onChange();
  }
}
