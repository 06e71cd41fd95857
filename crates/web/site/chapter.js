// Brings a chapter's figures to life. If that fails, the still pictures stay, and say so.

const figures = [...document.querySelectorAll("figure")].filter((figure) => figure.dataset.live);

/** @param {string} text */
function advise(text) {
  for (const figure of figures) figure.querySelector(".advice")?.replaceChildren(text);
}

async function loadModules() {
  const [wasm, figure, photograph] = await Promise.all([import("./figures.js"), import("./figure.js"), import("./photograph.js")]);
  await wasm.default();
  return { ...figure, ...photograph };
}

advise("This figure will move once its program has loaded.");
const modules = await loadModules().catch((error) => {
  advise("This figure cannot move, because its program could not be loaded. Reload the page to try again.");
  throw error;
});
for (const figure of figures) {
  if (figure.dataset.live === "photograph") modules.animatePhotograph(figure);
  else modules.animate(figure, `${figure.dataset.live}`);
}

export {};
