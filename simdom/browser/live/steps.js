// Reports each click, fill, choice and key, with the page as it then stood, and the page after each change.
(() => {
  if (!location.protocol.startsWith("http")) return;
  const { address, markup } = window[Symbol.for("simdom.markup")];
  const { controlOf, editorOf, isTyped, labelsOf } = window[Symbol.for("simdom.controls")];
  const name = Math.random().toString(36).slice(2), isTop = window === top;
  let timer = 0, waitingSince = 0, sent = "", filled = null, focused = null, isTouched = false;

  const report = (event, details) => simdomReport(JSON.stringify({ event, name, time: Date.now(), ...details }));

  const view = (target, isEntered) => {
    clearTimeout(timer);
    waitingSince = 0;
    if (document.readyState === "loading" || document.contentType !== "text/html" || (isTouched && !isTop)) return -1;
    const [html, number] = markup(target, isEntered), url = address(location.href);
    const busy = window[Symbol.for("simdom.busy")]();
    const isLed = Boolean(document.referrer) && performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (sent !== (sent = url + busy + html))
      report(isTop ? "view" : "frame", { url, html, busy, is_led: isLed, time: performance.timeOrigin });
    return number;
  };
  const soon = () => {
    if (Date.now() - (waitingSince ||= Date.now()) > 1000) return;
    clearTimeout(timer);
    timer = setTimeout(view, 200);
  };

  const act = (verb, element, value = "") => {
    const isFresh = verb === "fill" && focused?.element === element && focused.sent === sent;
    const target = isFresh ? focused.target : view(element, verb === "fill" || verb === "select");
    const link = element.closest("a[href]");
    [isTouched, filled] = [true, verb === "fill" ? element : null];
    if (!isTop) return;
    const href = typeof link?.href === "string" ? address(link.href) : "";
    soon();
    report("act", { verb, target, value, href, label: labelsOf(element)[0] ?? "", is_password: element.type === "password" });
  };

  const on = (event, listener) => addEventListener(event, (e) => listener(e, e.composedPath()[0]), true);
  on("pointerdown", (event, element) => {
    if (!event.isTrusted || event.button || !element.closest || element.closest("select")) return;
    const control = controlOf(element);
    act("click", control.control ?? control);
  });
  // What a field opens as it takes the focus belongs to the fill, and not to the step before.
  on("focusin", (event, element) => {
    if (element.closest && isTyped(element) && isTop) focused = { element, target: view(element), sent };
  });
  on("keydown", (event, element) => {
    if (!event.isTrusted || !element.closest) return;
    if (event.key === "Escape" || (event.key === "Enter" && element.localName === "input" && isTyped(element)))
      act("press", element, event.key);
    else if (/^(Enter| )$/.test(event.key) && !isTyped(element) && element.matches("a, button, input, summary, [role]"))
      act("click", element);
  });
  // An editor's text is part of the page, so the page is taken before it changes.
  on("beforeinput", (event, element) => {
    if (event.isTrusted && element.isContentEditable && editorOf(element) !== filled) act("fill", editorOf(element), event.data ?? "");
  });
  // Playwright chooses options and fills in dates with events of its own making.
  on("input", (event, element) => {
    if (element.localName === "select") act("select", element, element.value);
    else if (element.isContentEditable) filled === editorOf(element) && report("typed", { value: filled.innerText.trim() });
    else if (element === filled) report("typed", { value: element.value });
    else if (element.closest && isTyped(element) && (event.isTrusted || element === document.activeElement))
      act("fill", element, element.value);
  });

  new MutationObserver(soon).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const event of ["pageshow", "beforeunload", "simdom-view"]) on(event, () => view());
  for (const event of ["DOMContentLoaded", "transitionend", "animationend", "click"]) on(event, soon);
  window.navigation?.addEventListener("currententrychange", soon);
  window.navigation?.addEventListener("navigate", (event) => {
    if (!isTop) return;
    if (event.navigationType === "traverse") view(), report("back");
    else if (!event.destination.sameDocument) report("leave");
  });
})();
