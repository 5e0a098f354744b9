// Whether the page went unchanged for this many milliseconds, and what spinners it then shows.
([quiet, always]) =>
  new Promise((resolve) => {
    let isStill = true;
    const answer = () => resolve([isStill, window[Symbol.for("simdom.busy")]?.() ?? ""]);
    if (!always && !document.querySelector("script, [onload], [onclick], meta[http-equiv=refresh i]"))
      return answer();
    const observer = new MutationObserver(() => (isStill = false));
    const attributeFilter = ["class", "style", "hidden", "open", "disabled"];
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });
    setTimeout(() => {
      observer.disconnect();
      const ends = (animation) => animation.effect?.getComputedTiming().endTime <= 1000;
      isStill &&= !document.getAnimations().some((each) => each.playState === "running" && ends(each));
      answer();
    }, quiet);
  })
