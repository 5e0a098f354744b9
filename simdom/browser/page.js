// The one script of a served page. The browser does all that plain HTML does. This reports the
// events that the pack has transitions for, and patches the page before the event returns.
(() => {
  const KEY = "data-simdom-id";
  const TYPED = ["text", "search", "email", "tel", "url", "number"];
  const frame = window === top ? "" : window.name;
  let number = Number(document.currentScript.dataset.document); // of the page, also in its frames
  const firstNotice = document.currentScript.dataset.notice;
  const delay = Number(document.currentScript.dataset.delay); // of late content, where no steps are told
  document.currentScript.remove();

  const served = new WeakMap(); // element -> its attributes as the server last wrote them
  const told = new WeakMap(); // control -> the state that the server knows
  let busy = true;
  let isLeft = false; // the site has gone on to the document that will replace this one
  let isPatched = false;
  let pressed = null; // where the last run of clicks began, unless that click leads away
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

  function edits(among = controls()) {
    const changed = among.filter((control) => told.get(control) !== stateOf(control));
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

  // Events are heard on the window. A site would listen on the element, and BrowserGym marks that.
  // A listener would also make a link of a bare `a`.
  function adopt(element, model) {
    served.set(element, attributesOf(model));
    const isMarked = element.matches(`[${KEY}]${listens("click")}:not(a:not([href], [role]))`);
    if (isMarked) element.onclick = () => {};
  }

  function create(model) {
    const node = document.importNode(model, false);
    if (node.nodeType === Node.ELEMENT_NODE) {
      adopt(node, model);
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

  // Only a person's visit has notices. Any other must have just the simulator's elements.
  const banner = document.createElement("simdom-notice");
  banner.role = "alert";
  banner.popover = "manual";
  banner.style.cssText = `all: initial; position: fixed; inset: 1rem 1rem auto; max-width: 40rem;
    margin: auto; padding: 0.75rem 1.25rem; border-radius: 8px; background: #1c2422; color: white;
    box-shadow: 0 4px 20px #0006; font: 16px/1.5 system-ui, sans-serif; pointer-events: none`;

  function tell(notice) {
    if (!notice) return;
    banner.textContent = notice;
    document.documentElement.append(banner);
    banner.showPopover();
  }

  function report(message) {
    if (busy || isLeft) return {};
    busy = true;
    try {
      const request = new XMLHttpRequest();
      request.open("POST", location.origin + "/.simdom/events", false);
      request.send(JSON.stringify({ document: number, frame, edits: edits(), ...message }));
      const answer = request.status === 200 ? JSON.parse(request.responseText) : {};
      number = answer.document ?? number;
      if (answer.html) patch(answer.html);
      if (answer.html && !("recall" in message)) markPatched();
      tell(answer.notice);
      isLeft = Boolean(answer.go && !answer.go.startsWith("/")); // a bare path loads nothing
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

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const isPressed = (target) =>
    pressed?.contains(target) || [...(target.labels ?? [])].some((label) => label.contains(pressed));

  // The second click of a double click counts only where the first left its element in place.
  // Otherwise it would cancel the page that is loading, or land on whatever has come under it.
  on("mousedown", ({ detail, target }) => {
    if (detail > 1) return;
    pressed = target;
    banner.remove();
  });
  for (const name of ["mousedown", "click", "dblclick"]) {
    on(name, (event) => {
      if (isLeft || (event.detail > 1 && !isPressed(event.target))) ignore(event);
    });
  }
  on("submit", (event) => isLeft && ignore(event));

  on("click", (event) => {
    const toggles = stateName(event.target) === "checked";
    if (bubble("click", event.target) && !toggles) event.preventDefault();
    else if (frame || window.length) report({}); // a frame that loads next belongs to this page
    if (!event.defaultPrevented && event.target.closest?.("a[href]")) pressed = null;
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
    if (isSent) {
      pressed = null;
      return;
    }
    event.preventDefault();
    go(answer);
  });

  function mark() {
    history.replaceState({ document: number, isPatched }, "");
  }

  function markPatched() {
    if (isPatched || frame) return;
    isPatched = true;
    mark();
  }

  const returned = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const former = history.state;

  // By now the browser has put back what the controls held, and has told nobody. That is wrong
  // where the page had changed itself, as a choice may rest on a page variable that is gone. Such
  // a page sets its own controls, as a scripted site does. Only typed text is left to the browser.
  // A frame's script always fills it, so there the browser's choices are undone.
  function restoreControls() {
    const typed = all(`input[${KEY}]`).filter(({ type }) => TYPED.includes(type));
    report({ recall: former.document, restore: true, edits: edits(typed) });
    markPatched();
  }

  on("hashchange", mark);
  on("pageshow", (event) => {
    if (event.persisted) location.reload();
    else if (frame) for (const control of controls()) setState(control, told.get(control));
    else if (returned && former?.isPatched) restoreControls();
  });
  on("DOMContentLoaded", () => {
    for (const element of all("*")) adopt(element, element);
    for (const dialog of all("dialog[data-simdom-modal][open]")) {
      dialog.removeAttribute("open");
      dialog.showModal();
    }
    if (!returned) remember(); // or else the browser may have put back what its fields held
    busy = false;
    if (frame) return go(report({ opened: location.href, edits: [] }));
    if (returned) report({ recall: former?.document });
    mark();
    tell(firstNotice);
    if (delay) for (const time of [0, delay]) setTimeout(window.simdomStep, time);
  });

  // For a task that is about to be judged: this is the page on show, and this is what it holds.
  window.simdomReport = () => go(report({}));
  // The same, at the end of a policy's step. Content that is late comes at the second.
  window.simdomStep = () => go(report({ step: true }));
  on("message", window.simdomReport);
})();
