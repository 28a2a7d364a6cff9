// Loaded before the page is drawn, so that a chosen theme never flashes the other.
try {
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked: follow the system.
}
