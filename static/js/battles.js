// A box that has been ticked stays in sight whoever then holds the field, so that it can be unticked.
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-stays]")) target.closest("[data-when]")?.removeAttribute("data-when");
});
