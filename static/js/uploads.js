// Dragging files and folders onto the drop page, and the progress of a long import.

(() => {
  const dropForm = () => document.querySelector("form[data-most-files]");

  function choose(found) {
    const form = dropForm();
    const files = found.filter(({ path }) => !/(^|\/)\./.test(path));
    const { mostFiles, mostCampaignBytes } = form.dataset;
    const campaign = files.length === 1 && /\.cpnx(\.gz)?$/i.test(files[0].path);
    const mostBytes = campaign ? mostCampaignBytes : form.dataset.mostBytes;
    const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
    const fault =
      (files.length > mostFiles && `That is more than ${mostFiles} files. Zip the folder, and send the zip.`) ||
      (bytes > mostBytes && `That is more than the limit of ${mostBytes / 2 ** 20} MB. Send it in parts.`);
    const chosen = new DataTransfer();
    if (!fault) files.forEach(({ file }) => chosen.items.add(file));
    form.elements.files.files = chosen.files;
    form.elements.paths.value = fault ? "" : JSON.stringify(files.map(({ path }) => path));
    form.querySelector("[data-too-much]").textContent = fault || "";
    // Tells the page that the form is in use, so that it is not redrawn.
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const listed = (input) => [...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

  async function walk(entry, found) {
    if (found.length > dropForm().dataset.mostFiles || entry.name.startsWith(".")) return;
    if (entry.isFile) {
      found.push({ file: await new Promise((done, fail) => entry.file(done, fail)), path: entry.fullPath.slice(1) });
      return;
    }
    const reader = entry.createReader();
    for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
      for (const inner of some) await walk(inner, found);
    }
  }

  document.addEventListener("change", ({ target }) => target.name === "files" && choose(listed(target)));

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-folder]")) return;
    const picker = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
    picker.addEventListener("change", () => choose(listed(picker)));
    picker.click();
  });

  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, async (event) => {
      if (!dropForm() || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.querySelector(".dropzone").classList.toggle("over", kind === "dragover");
      if (kind !== "drop") return;
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
      const found = entries.length ? [] : listed(event.dataTransfer);
      for (const entry of entries) await walk(entry, found);
      choose(found);
    });
  }

  let timer;

  async function follow(form) {
    const box = form.querySelector(".progress");
    box.hidden = false;
    try {
      const response = await fetch(`${form.dataset.progress}?key=${form.elements.key.value}`);
      const { stage, done, total } = await response.json();
      if (stage) {
        box.querySelector("label").textContent = `${stage}: ${done.toLocaleString()} of ${total.toLocaleString()}`;
        Object.assign(box.querySelector("progress"), { max: total, value: done });
      }
    } catch {
      // The bar keeps moving by itself until the next answer.
    }
    timer = setTimeout(follow, 400, form);
  }

  document.addEventListener("submit", ({ target }) => {
    clearTimeout(timer);
    if (target.dataset.progress) timer = setTimeout(follow, 400, target);
  });

  addEventListener("pageshow", () => {
    clearTimeout(timer);
    document.querySelector(".progress").hidden = true;
  });
})();
