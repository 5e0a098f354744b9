// The one script of a served page. The browser does all that plain HTML does. This reports the
// events that the pack has transitions for, and patches the page before the event returns.
(() => {
  const KEY = "data-simdom-id";
  const frame = window === top ? "" : window.name;
  let number = Number(document.currentScript.dataset.document); // of the page, also in its frames
  document.currentScript.remove();

  const served = new WeakMap(); // element -> its attributes as the server last wrote them
  const told = new WeakMap(); // control -> the state that the server knows
  let busy = true;
  let hovered = null;
  let entered = null; // the innermost element under the pointer that listens for its leaving

  const all = (selector) => [...document.querySelectorAll(selector)];
  const idOf = (element) => element.getAttribute(KEY);
  const attributesOf = (element) => new Map([...element.attributes].map((a) => [a.name, a.value]));

  function stateName(element) {
    if (element.matches("input:is([type=checkbox], [type=radio])")) return "checked";
    if (element.matches("input:is([type=submit], [type=button], [type=reset], [type=image])")) return;
    return { input: "value", textarea: "value", option: "selected", details: "open", dialog: "open" }[
      element.localName
    ];
  }

  function stateOf(element) {
    return element.type === "file" ? (element.files[0]?.name ?? "") : element[stateName(element)];
  }

  const servedState = (model) => (model.type === "file" && model.getAttribute("value")) || stateOf(model);

  function setState(element, state) {
    if (stateOf(element) === state || (element.type === "file" && state)) return;
    if (element.localName !== "dialog") element[stateName(element)] = state;
    else if (!state) element.close();
    else if (element.hasAttribute("data-simdom-modal")) element.showModal();
    else element.show();
  }

  const controls = () => all(`[${KEY}]`).filter(stateName);

  function edits() {
    const changed = controls().filter((control) => told.get(control) !== stateOf(control));
    return changed.map((control) => [idOf(control), stateOf(control)]);
  }

  function remember() {
    for (const control of controls()) told.set(control, stateOf(control));
  }

  // Others write attributes too, as BrowserGym does its ids, so only the server's changes apply.
  function patchAttributes(element, model) {
    const before = served.get(element);
    const now = attributesOf(model);
    const state = stateName(model);
    for (const name of before.keys()) {
      if (!now.has(name) && name !== state) element.removeAttribute(name);
    }
    for (const [name, value] of now) {
      if (before.get(name) !== value && name !== state) element.setAttribute(name, value);
    }
    served.set(element, now);
  }

  function create(model) {
    const node = document.importNode(model, false);
    if (node.nodeType === Node.ELEMENT_NODE) {
      served.set(node, attributesOf(model));
      if (node.localName === "dialog") node.removeAttribute("open");
    }
    return node;
  }

  function patchElement(element, model, byId, states) {
    patchAttributes(element, model);
    if (stateName(model)) states.push([element, servedState(model)]);
    if (model.matches("textarea, template")) return;
    const spare = [...element.childNodes].filter((node) => !node.hasAttribute?.(KEY));
    const pairs = [...model.childNodes].map((child) => {
      if (child.hasAttribute?.(KEY)) return [byId.get(idOf(child)) ?? create(child), child];
      const index = spare.findIndex((node) => node.nodeName === child.nodeName);
      return [index < 0 ? create(child) : spare.splice(index, 1)[0], child];
    });
    const kept = new Set(pairs.map(([node]) => node));
    for (const node of [...element.childNodes]) if (!kept.has(node)) node.remove();
    pairs.forEach(([node, child], index) => {
      const next = element.childNodes[index] ?? null;
      if (node !== next) {
        const keepsFocus = element.moveBefore && node.isConnected && element.isConnected;
        keepsFocus ? element.moveBefore(node, next) : element.insertBefore(node, next);
      }
      if (node.nodeType === Node.ELEMENT_NODE) patchElement(node, child, byId, states);
      else if (node.data !== child.data) node.data = child.data;
    });
  }

  function patch(html) {
    const model = new DOMParser().parseFromString(html, "text/html").documentElement;
    const byId = new Map(all(`[${KEY}]`).map((element) => [idOf(element), element]));
    const states = [];
    patchElement(document.documentElement, model, byId, states);
    for (const [control, state] of states) setState(control, state);
  }

  function report(message) {
    if (busy) return {};
    busy = true;
    try {
      const request = new XMLHttpRequest();
      request.open("POST", location.origin + "/.simdom/events", false);
      request.send(JSON.stringify({ document: number, frame, edits: edits(), ...message }));
      const answer = request.status === 200 ? JSON.parse(request.responseText) : {};
      number = answer.document ?? number;
      if (answer.html) patch(answer.html);
      remember();
      if (answer.others) refreshAll(top);
      return answer;
    } finally {
      busy = false;
    }
  }

  function go({ go: url, top: isPage, replace }) {
    if (!url) return;
    if (isPage && frame) top.location = url;
    else if (replace) location.replace(url);
    else {
      const stays = url.includes("#") && url.split("#")[0] === location.href.split("#")[0];
      location.assign(url);
      if (stays) location.reload();
    }
  }

  // A page and its frames share variables, so what one does may change the others.
  function refreshAll(other) {
    try {
      if (other !== window) other.simdomReport?.();
    } catch {
      other.postMessage("simdom", "*"); // it is on another host
    }
    for (let index = 0; index < other.length; index++) refreshAll(other[index]);
  }

  function fire(event, target, details) {
    const element = target?.closest?.(`[${KEY}]`);
    if (!element) return false;
    const answer = report({ event, element: idOf(element), ...details });
    go(answer);
    return answer.taken;
  }

  const listens = (event) => `[data-simdom-on~=${event}]`;
  const bubble = (event, target, details) =>
    target?.closest?.(listens(event)) && fire(event, target, details);

  function on(name, listener) {
    addEventListener(name, listener, true);
  }

  on("click", (event) => {
    const toggles = stateName(event.target) === "checked";
    if (bubble("click", event.target) && !toggles) event.preventDefault();
    else if (frame || window.length) report({}); // a frame that loads next belongs to this page
  });
  on("dblclick", (event) => bubble("dblclick", event.target));
  on("mousemove", ({ target, movementX, movementY }) => {
    if (target === hovered && (movementX || movementY)) return;
    hovered = target;
    let left = entered;
    entered = target.closest?.(listens("leave"));
    while (left?.isConnected && !left.contains(target)) {
      fire("leave", left);
      left = left.parentElement?.closest(listens("leave"));
    }
    if (target.isConnected) bubble("hover", target);
  });
  on("keydown", (event) => {
    if (["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    if (bubble("press", event.target, { key: event.key })) event.preventDefault();
  });
  on("focusin", ({ target }) => target.matches?.(listens("focus")) && fire("focus", target));
  on("input", ({ target }) => fire("input", target));
  on("toggle", () => edits().length && report({}));
  on("submit", (event) => {
    const { target, submitter } = event;
    const form = [...new FormData(target, submitter)].map(([k, v]) => [k, v.name ?? v]);
    const attribute = (element, name) => element && Element.prototype.getAttribute.call(element, name);
    const method = (attribute(submitter, "formmethod") ?? attribute(target, "method"))?.toLowerCase();
    const answer = report({ event: "submit", element: attribute(target, KEY), form });
    const isSent = answer.go ? method === "post" && !frame : !answer.taken || method === "dialog";
    if (isSent) return;
    event.preventDefault();
    go(answer);
  });

  const mark = () => history.replaceState({ document: number }, "");
  on("hashchange", mark);
  on("pageshow", (event) => event.persisted && location.reload());
  on("DOMContentLoaded", () => {
    for (const element of all("*")) served.set(element, attributesOf(element));
    for (const dialog of all("dialog[data-simdom-modal][open]")) {
      dialog.removeAttribute("open");
      dialog.showModal();
    }
    const returned = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (!returned) remember(); // or else the browser may have put back what its fields held
    busy = false;
    if (frame) return go(report({ opened: location.href, edits: [] }));
    if (returned) report({ recall: history.state?.document });
    mark();
  });

  // For a task that is about to be judged: this is the page on show, and this is what it holds.
  window.simdomReport = () => go(report({}));
  on("message", window.simdomReport);
})();
