// play/: the dashboard's page, with Python in a Web Worker. game/channel.js says what a carrier is.

import { mountPage } from "../page/page.js";

const STALLED_AFTER_MS = 30_000;
const FETCHING = { waiting: "Downloading what this needs. That happens only once." };

const root = document.querySelector(".turnred-page");
const [progress, trouble, detail] = root.querySelectorAll("progress, [role=alert], small");
const places = JSON.parse(root.dataset.places);
const worker = new Worker(places.worker, { type: "module" });
const carrier = {
  state: "open",
  open(onScreen) {
    worker.addEventListener(
      "message",
      ({ data }) => data.screen && onScreen(JSON.parse(data.screen)),
    );
    return () => worker.terminate();
  },
  send: (message) => worker.postMessage(JSON.stringify(message)),
};
let stall;

function offerRetry(reason) {
  trouble.hidden = false;
  detail.textContent = reason;
}

function fail(reason) {
  worker.terminate();
  clearTimeout(stall);
  carrier.state = "gone";
  offerRetry(reason);
}

function advance(bytes) {
  progress.value += bytes;
  trouble.hidden = true;
  clearTimeout(stall);
  stall = setTimeout(offerRetry, STALLED_AFTER_MS, "It has stalled, though it may yet finish.");
}

worker.onerror = (event) => fail(event.message ?? "Its script could not be fetched.");
worker.onmessage = ({ data }) => {
  if (data.bytes) advance(data.bytes);
  if (data.failure) fail(data.failure);
  if (data.isReady) mountPage(root, carrier);
  carrier.notices = data.isFetching ? { ...FETCHING, silent: FETCHING.waiting } : {};
};
advance(0);
worker.postMessage(places);
