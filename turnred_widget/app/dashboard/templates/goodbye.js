// Tell the server when this page goes, so that its seat is free for a reload or a newcomer.
{
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const url = `${config.baseUrl}voila/api/shutdown/${config.kernelId}?ticket=${config.ticket}`;
  // The first comes before a reload asks for the next page. Phones may send only the second.
  for (const leaving of ["beforeunload", "pagehide"]) {
    addEventListener(leaving, () => navigator.sendBeacon(url));
  }
  // A page that "Back" restores from the browser's cache has no kernel any more.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
