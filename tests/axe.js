// Counts axe's violations. Contrast is most of its work, so text is left out of that rule once text of the same color
// and size, on the same layers, has passed it.
async (passed) => {
  const layers = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity, filter, position } = getComputedStyle(element);
    const layer = [backgroundColor, backgroundImage, opacity, filter, /absolute|fixed/.test(position)].join();
    return (layer === "rgba(0, 0, 0, 0),none,1,none,false" ? "" : `${layer};`) + layers(element.parentElement);
  };
  const lookOf = (element) => {
    const { color, fontSize, fontWeight, textShadow, colorScheme } = getComputedStyle(element);
    return [color, fontSize, fontWeight, textShadow, colorScheme, layers(element)].join();
  };
  // axe gives no verdict on hidden text or on bare symbols.
  const hasText = (element) =>
    element.checkVisibility() &&
    (element.matches("select, textarea, input:not([type=checkbox], [type=radio])") ||
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data)));

  const known = new Set(passed);
  const fresh = [...document.querySelectorAll("body, body *")].filter((each) => hasText(each) && !known.has(lookOf(each)));
  const others = { rules: { "color-contrast": { enabled: false } }, resultTypes: ["violations"], selectors: false };
  const { violations } = await axe.run(others);
  if (!fresh.length) return { count: violations.length, looks: [] };
  const contrast = await axe.run({ include: fresh }, { runOnly: ["color-contrast"], selectors: false, elementRef: true });
  const looks = contrast.passes.flatMap((rule) => rule.nodes.map((node) => lookOf(node.element)));
  return { count: violations.length + contrast.violations.length, looks: [...new Set(looks)] };
}
