// The page's end of the channel. Actions are numbered, and kept until Python confirms them.
//
// A carrier takes them to Python, wherever that runs. It has:
//   open(onScreen, resend)  starts listening, and returns the clean-up; it may call `resend`
//                   when it has connected
//   send(message)   may lose the message, or throw
//   state           "open" while Python may answer, or else "offline" or "gone"
//   notices         optional: its own words for any of NOTICES
//   outbox          optional: has read() and write(value), and keeps waiting actions over a reload
//
// If a screen has an `epoch`, actions carry it back, so Python knows what the player was looking at.

const TICK_MS = 250;
const WAITING_AFTER_MS = 1000;
const RESEND_EVERY_MS = 3000;
const SILENT_AFTER_MS = 20000;
const MAX_PENDING = 2000;

const NOTICES = {
  fine: "",
  waiting: "Waiting for the game to answer.",
  silent: "Still waiting for the game to answer. If this goes on, reload the page.",
  offline: "Waiting for the connection to come back. Keep this page open.",
  full: "No more presses can be kept until the game answers.",
  gone: "The game has stopped, so this board takes no presses. To go on, reload the page.",
};

export class Channel {
  screen = null;
  #carrier;
  #onChange;
  #closeCarrier;
  #timer;
  #client = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #confirmed = 0;
  #queue = [];
  #waitingSince = 0;
  #sentAt = 0;
  #health = "fine";
  #shownNotice = "";

  constructor(carrier, onChange) {
    this.#carrier = carrier;
    const waiting = carrier.outbox?.read();
    if (waiting) [this.#client, this.#confirmed, this.#queue] = waiting;
    this.#timer = setInterval(this.#tick, TICK_MS);
    this.#closeCarrier = carrier.open(this.#receive, () => this.#transmit());
    // A screen that the carrier had at hand is no change.
    this.#onChange = () => {
      this.#shownNotice = this.notice;
      onChange();
    };
  }

  /** The actions to draw ahead. With Python gone, only what it confirmed is true. */
  get pending() {
    return this.#health === "gone" ? [] : this.#queue;
  }

  get isClosed() {
    return this.#health === "gone" || this.#health === "full";
  }

  get notice() {
    return this.#carrier.notices?.[this.#health] ?? NOTICES[this.#health];
  }

  send(action) {
    this.#health = this.#diagnose();
    if (!this.isClosed) {
      if (this.#queue.length === 0) this.#waitingSince = performance.now();
      const epoch = this.screen?.epoch;
      this.#queue.push(epoch ? { ...action, epoch } : action);
      this.#keep();
      this.#transmit();
    }
    this.#onChange();
  }

  close() {
    clearInterval(this.#timer);
    this.#closeCarrier();
  }

  #keep() {
    const waiting = [this.#client, this.#confirmed, this.#queue];
    this.#carrier.outbox?.write(this.#queue.length ? waiting : null);
  }

  #transmit() {
    this.#sentAt = performance.now();
    const message = { client: this.#client, first: this.#confirmed + 1, actions: [...this.#queue] };
    try {
      this.#carrier.send(message);
    } catch (error) {
      console.warn("TurnRed could not reach Python, and will try again.", error);
    }
  }

  #receive = (screen) => {
    this.screen = screen;
    const applied = screen.applied[this.#client] ?? 0;
    if (applied > this.#confirmed) {
      this.#queue.splice(0, applied - this.#confirmed);
      this.#confirmed = applied;
      this.#keep();
      this.#waitingSince = performance.now();
    }
    this.#health = this.#diagnose();
    this.#onChange?.();
  };

  #tick = () => {
    const isDue = this.#queue.length && performance.now() - this.#sentAt > RESEND_EVERY_MS;
    if (isDue && this.#carrier.state === "open") this.#transmit();
    this.#health = this.#diagnose();
    if (this.notice !== this.#shownNotice) this.#onChange();
  };

  #diagnose() {
    const { state } = this.#carrier;
    if (state === "gone") return "gone";
    if (this.#queue.length >= MAX_PENDING) return "full";
    if (state === "offline") return "offline";
    if (this.#queue.length === 0) return "fine";
    const now = performance.now();
    if (now - this.#waitingSince > SILENT_AFTER_MS) return "silent";
    return now - this.#waitingSince > WAITING_AFTER_MS ? "waiting" : "fine";
  }
}
