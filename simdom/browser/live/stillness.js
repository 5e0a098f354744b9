// Whether the page went unchanged for this many milliseconds. One with no script always does.
(quiet) =>
  new Promise((resolve) => {
    let state = "still";
    if (!document.querySelector("script, [onload], meta[http-equiv=refresh i]")) return resolve(state);
    const observer = new MutationObserver(() => (state = "changed"));
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(() => {
      observer.disconnect();
      resolve(state);
    }, quiet);
  })
