// @ts-check
// A flame graph: each routine is a bar under its caller's, as wide as its cost with all that it calls.

/** @typedef {{name: string, total: number, children: Flame[]}} Flame */

const NARROWEST_FLAME = 0.002; // of the graph's width

/**
 * A routine has the same colour wherever it appears.
 * @param {string} name
 */
function flameColour(name) {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0);
  return `hsl(${10 + (hash % 42)} 85% ${60 + (hash % 13)}%)`;
}

/**
 * Fills `graph` with the last routine of `path`, under its callers. Choosing a bar shows that routine so.
 * @param {HTMLElement} graph
 * @param {Flame[]} path
 * @param {(flame: Flame) => string} describe
 * @param {HTMLElement} caption
 */
function showFlames(graph, path, describe, caption) {
  const widest = path[path.length - 1];

  /** @param {Flame[]} route */
  function makeBranch(route) {
    const flame = route[route.length - 1];
    const branch = document.createElement("div");
    const button = branch.appendChild(document.createElement("button"));
    button.textContent = flame.name;
    button.ariaLabel = describe(flame);
    button.style.background = flameColour(flame.name);
    button.dataset.widest = String(flame === widest);
    button.onfocus = button.onmouseenter = () => (caption.textContent = describe(flame));
    button.onclick = () => {
      showFlames(graph, route, describe, caption);
      /** @type {HTMLElement} */ (graph.querySelector("[data-widest=true]")).focus();
    };

    const isCaller = route.length < path.length;
    const shown = isCaller ? [path[route.length]] : flame.children.filter(isWideEnough);
    const row = branch.appendChild(document.createElement("div"));
    row.className = "callees";
    for (const callee of shown.sort((a, b) => b.total - a.total)) {
      const child = row.appendChild(makeBranch([...route, callee]));
      child.style.width = `${isCaller ? 100 : (100 * callee.total) / flame.total}%`;
    }
    return branch;
  }

  /** @param {Flame} flame */
  function isWideEnough(flame) {
    return flame.total >= NARROWEST_FLAME * widest.total;
  }

  graph.replaceChildren(makeBranch([path[0]]));
}
