// BrowserGym describes every standard element, which keeps nodes that Chromium would otherwise drop
// from its tree. The simulator shows that tree, so the live page is given the same treatment.
() => {
  const mark = (root) => {
    for (const element of root.querySelectorAll("*")) {
      const isHtml = element instanceof HTMLElement && !(element instanceof HTMLUnknownElement);
      const isStandard = element.localName === "svg" || (isHtml && !element.localName.includes("-"));
      if (isStandard && !element.ariaDescription) element.ariaDescription = "marked";
      if (element.shadowRoot) mark(element.shadowRoot);
    }
  };
  mark(document);
}
