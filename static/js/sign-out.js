// Signing out leaves no tracker's taps in the browser. Over HTTPS the server asks for that too, with Clear-Site-Data.

document.addEventListener("submit", (event) => {
  if (!/\/accounts\/(logout|close)\/$/.test(event.target.action)) return;
  const taps = Object.keys(localStorage).filter((name) => name.startsWith("taps "));
  const [lost, them] = taps.length > 1 ? [`${taps.length} taps have`, "them"] : ["A tap has", "it"];
  if (taps.length && !confirm(`${lost} not reached the tracker yet. Sign out, and lose ${them}?`)) return event.preventDefault();
  for (const name of taps) localStorage.removeItem(name);
});
