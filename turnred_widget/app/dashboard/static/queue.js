// On the "full" page: ask for the game again once the server has room.
const MILLISECONDS_BETWEEN_TRIES = 2000;

setInterval(async () => {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer && answer.status < 500) location.reload();
}, MILLISECONDS_BETWEEN_TRIES);
