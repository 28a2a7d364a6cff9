// On the document, since the page is redrawn when the campaign moves on.
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
