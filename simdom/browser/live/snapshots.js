// Reports a page as its scripts have built it, up to the moment that someone first touches it.
// A new address from history.pushState starts a new page.
(() => {
  if (!location.protocol.startsWith("http")) return;
  const here = () => location.href.split("#")[0];
  const name = Math.random().toString(36).slice(2);
  let url = here(), visit = 0, touched = false, changed = true, timer = 0;

  const shadowRoots = (root) =>
    [...root.querySelectorAll("*")]
      .flatMap((element) => (element.shadowRoot ? [element.shadowRoot] : []))
      .flatMap((shadow) => [shadow, ...shadowRoots(shadow)]);

  // Rules that a script inserted are in no element's text.
  const unwrittenStyles = () =>
    [...document.styleSheets, ...document.adoptedStyleSheets]
      .filter((sheet) => !sheet.href && !sheet.ownerNode?.textContent.trim())
      .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText))
      .join("\n")
      .replaceAll("</", "<\\/");

  const markup = () => {
    const root = document.documentElement, styles = unwrittenStyles();
    const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
    const start = document.implementation.createHTMLDocument().importNode(root).outerHTML;
    const inner = root.getHTML({ shadowRoots: shadowRoots(document) });
    const styled = styles ? inner.replace("</head>", () => `<style>${styles}</style></head>`) : inner;
    return `${doctype}${start.replace(/<\/html>$/, "")}${styled}</html>`;
  };

  const report = () => {
    clearTimeout(timer);
    timer = 0;
    if (here() !== url) [url, visit, touched, changed] = [here(), visit + 1, false, true];
    if (touched || !changed || document.readyState === "loading") return;
    changed = false;
    if (document.contentType === "text/html") simdomSnapshot(name, visit, url, markup());
  };
  const soon = () => (timer ||= setTimeout(report, 100));

  const observer = new MutationObserver(() => ((changed = true), soon()));
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const now = () => ((changed ||= observer.takeRecords().length > 0), report());
  for (const event of ["pageshow", "beforeunload", "simdom-snapshot"]) addEventListener(event, now, true);
  for (const event of ["pointerdown", "keydown", "beforeinput", "input"])
    addEventListener(event, (e) => e.isTrusted && (now(), (touched = true)), true);
  addEventListener("DOMContentLoaded", soon, true);
  window.navigation?.addEventListener("currententrychange", soon);
})();
