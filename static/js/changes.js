// Hears from the server that the campaign has changed. While `changes.pushed` is false, a page must ask by itself.

const changes = {
  pushed: false,

  // Calls `look` when there may be news, with the counter if it was told one, and when the stream breaks.
  // `counter` gives what the page has.
  follow(look, counter) {
    // The server speaks at least every 25 seconds.
    const SILENT_MS = 40_000;
    const address = document.getElementById("page").dataset.stream;
    let source, timer;
    let pause = 1000;

    function drop() {
      clearTimeout(timer);
      source?.close();
      changes.pushed = false;
    }

    function hear({ type, data }) {
      [changes.pushed, pause] = [true, 1000];
      clearTimeout(timer);
      timer = setTimeout(wake, SILENT_MS);
      if (type === "change" || Number(data) > counter()) look(Number(data));
    }

    // A hidden tab holds no connection: a browser allows a site only six.
    function listen() {
      drop();
      if (document.hidden) return;
      source = new EventSource(address);
      source.addEventListener("change", hear);
      source.addEventListener("quiet", hear);
      source.addEventListener("error", () => {
        const wasPushed = changes.pushed;
        changes.pushed = false;
        clearTimeout(timer);
        // A browser tries again by itself, but not after an error page, such as a proxy's during a restart.
        if (source.readyState === EventSource.CLOSED) timer = setTimeout(listen, (pause = Math.min(pause * 2, 60_000)));
        if (wasPushed) look();
      });
    }

    function wake() {
      listen();
      if (!document.hidden) look();
    }

    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("offline", wake);
    addEventListener("pagehide", drop);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    listen();
  },
};
