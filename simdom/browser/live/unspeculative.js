// What speculation rules prefetch is never intercepted, so they are removed before they can act.
(() => {
  const watch = (root) => {
    const remove = () =>
      root.querySelectorAll("script[type*=speculationrules i]").forEach((rules) => rules.remove());
    new MutationObserver(remove).observe(root, { subtree: true, childList: true });
    return root;
  };
  watch(document);
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return watch(attach.call(this, options));
  };
})();
