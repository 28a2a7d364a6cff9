// Choosing pictures: shows them, refuses what is over a limit before it is sent, and says that sending has begun.

(() => {
  const input = () => document.querySelector("input[type=file]");
  const megabytes = (bytes) => `${(bytes / 2 ** 20).toLocaleString("en-US", { maximumFractionDigits: 1 })} MB`;
  const bytesIn = (files) => [...files].reduce((sum, file) => sum + file.size, 0);

  function faultOf({ files, dataset: { mostBytes, mostAtOnce, roomFor } }) {
    const large = [...files].find((file) => file.size > mostBytes);
    if (large) return `${large.name} has ${megabytes(large.size)}. A picture may have ${megabytes(mostBytes)}.`;
    if (files.length > roomFor) return `Those are ${files.length} photos, and this battle has room for ${roomFor}.`;
    if (bytesIn(files) > mostAtOnce) return `Those are more than ${megabytes(mostAtOnce)} together. Add a few at a time.`;
    return "";
  }

  // The content security policy allows no image from a blob, and a canvas keeps only the small copy in memory.
  async function draw(file, canvas) {
    try {
      const picture = await createImageBitmap(file, { resizeWidth: 400, resizeQuality: "high" });
      Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d").drawImage(picture, 0, 0);
    } catch {
      // The server will say what is wrong with it.
      canvas.replaceWith(file.name);
    }
  }

  document.addEventListener("change", async ({ target }) => {
    if (target !== input()) return;
    const fault = faultOf(target);
    if (fault) target.value = "";
    Object.assign(document.querySelector("[data-refused]"), { textContent: fault, hidden: !fault });
    const files = [...target.files];
    const canvases = files.map((file) => Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: file.name }));
    document.querySelector("[data-chosen]").hidden = !files.length;
    document.querySelector(".chosen-pictures").replaceChildren(...canvases);
    for (const [place, file] of files.entries()) if (canvases[place].isConnected) await draw(file, canvases[place]);
  });

  const say = (text) => (document.getElementById("total").textContent = text);
  addEventListener("submit", ({ target, defaultPrevented }) => {
    const { form, files } = input();
    if (target === form && files.length && !defaultPrevented) say(`Sending ${megabytes(bytesIn(files))}…`);
  });
  addEventListener("pageshow", () => say(""));
})();
