// Whether the page went unchanged for this many milliseconds. One with no script always does.
(quiet) =>
  new Promise((resolve) => {
    if (!document.querySelector("script, [onload], meta[http-equiv=refresh i]")) return resolve(true);
    let still = true;
    const observer = new MutationObserver(() => (still = false));
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(() => {
      observer.disconnect();
      resolve(still);
    }, quiet);
  })
