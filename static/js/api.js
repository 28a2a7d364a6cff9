const reference = document.getElementById("reference");

// Swagger UI's dark theme goes by a class.
const root = document.documentElement;
const prefersLight = matchMedia("(prefers-color-scheme: light)");
const followTheme = () => root.classList.toggle("dark-mode", root.dataset.theme ? root.dataset.theme === "dark" : !prefersLight.matches);
prefersLight.addEventListener("change", followTheme);
followTheme();

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  // Its deep links are links inside buttons, and its highlighting is too faint.
  deepLinking: false,
  syntaxHighlight: false,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  defaultModelExpandDepth: 2,
  defaultModelRendering: "model",
  // Otherwise it would send the schema's address to a site that checks it.
  validatorUrl: null,
});

// What Swagger UI leaves out for screen readers and keyboards.
const MENDS = {
  ".modal-ux": { role: "dialog", "aria-label": "Authorize" },
  ".close-modal": { "aria-label": "Close" },
  ".model-box-control:not(:has(.model-title))": { "aria-label": "Details" },
  ".responses-table": { role: "table" },
  pre: { tabindex: "0" },
};

new MutationObserver(() => {
  for (const [selector, attributes] of Object.entries(MENDS)) {
    for (const element of reference.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
  }
}).observe(reference, { childList: true, subtree: true });
