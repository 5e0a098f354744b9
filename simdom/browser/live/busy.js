// What shows that a page is not ready: "shell" if it has nothing to read or use, else its spinners.
window[Symbol.for("simdom.busy")] = () => {
  const body = document.body;
  if (!body || !document.querySelector("script")) return "";
  const shown = (selector) =>
    [...body.querySelectorAll(selector)].filter(
      (e) => e.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && e.getBoundingClientRect().width,
    );
  const waiting = /^\s*(loading|please wait)[\s.…]*$/gim, text = body.innerText ?? "";
  const isEmpty = !text.replace(waiting, "").trim() && ![...body.querySelectorAll("*")].some((e) => e.shadowRoot);
  if (isEmpty && !shown("a[href], button, input, select, textarea, iframe, frame, canvas").length) return "shell";
  const spinners = shown(`[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]),
    [class*=spinner i], [class*=skeleton i], .loading, .loader`);
  return [...spinners.map((e) => `${e.localName}.${e.classList}`), ...(text.match(waiting) ?? [])].join();
};
