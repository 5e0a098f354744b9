// Knows what a page still has to do: its short timers, its scripts' requests, and a load that it began.
// So a page at rest is not waited for, and one that waits for more keys is.
(() => {
  const QUIET = 30, LONGEST_WAIT = 1000, LEAVING = 400, PERIODIC = 3; // milliseconds, and a count
  const LONGEST_TIMER = { load: 150, pointerdown: 600, keydown: 600, input: 1000 }; // that is awaited
  const later = setTimeout.bind(window), cancel = clearTimeout.bind(window), frame = requestAnimationFrame.bind(window);
  const timers = new Map(), requests = new Map(), periodic = new Set();
  let runs = new Map(), longest = LONGEST_TIMER.load, changes = 0, leftAt = -Infinity;
  const now = performance.now.bind(performance);

  for (const event of ["pointerdown", "keydown", "input"])
    addEventListener(event, () => ([longest, runs] = [LONGEST_TIMER[event], new Map()]), true);
  addEventListener("beforeunload", () => (leftAt = now()));
  const attributeFilter = ["class", "style", "hidden", "open", "disabled"];
  new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });

  // A timer is periodic if it is set anew each time that it has run, with nobody acting.
  window.setTimeout = function (work, delay = 0, ...given) {
    if (typeof work !== "function" || !(delay <= longest) || periodic.has(delay)) return later(work, delay, ...given);
    const run = runs.get(delay) ?? 0;
    if (run >= PERIODIC) return periodic.add(delay), later(work, delay, ...given);
    const id = later(() => (timers.delete(id), runs.set(delay, run + 1), work.apply(window, given)), delay);
    timers.set(id, delay);
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), cancel(id));
  window.clearInterval = window.clearTimeout;

  const asked = (url) => {
    const key = {};
    requests.set(key, URL.parse(url, document.baseURI)?.href.split(/[?#]/)[0] ?? "");
    return () => (requests.delete(key), changes++);
  };
  const follow = (owner, name, urlOf) => {
    const own = owner[name];
    owner[name] = function (...given) {
      const promise = own.apply(this, given);
      return promise.finally(asked(urlOf(this, given[0])));
    };
  };
  follow(window, "fetch", (_, request) => request?.url ?? String(request));
  for (const name of ["json", "text"]) follow(Response.prototype, name, (response) => response.url);
  const { open, send } = XMLHttpRequest.prototype, urls = new WeakMap();
  XMLHttpRequest.prototype.open = function (...given) {
    urls.set(this, String(given[1]));
    return open.apply(this, given);
  };
  XMLHttpRequest.prototype.send = function (...given) {
    this.addEventListener("loadend", asked(urls.get(this)), { once: true });
    return send.apply(this, given);
  };

  const pause = (wait) => new Promise((resolve) => later(resolve, wait));
  const skipAnimations = () => {
    for (const each of document.getAnimations())
      if (each.playState === "running" && each.effect?.getComputedTiming().endTime <= 1000) each.finish(), changes++;
  };

  // What the page still waits for, once that is nothing or a second has passed. `endless` is not waited for.
  window[Symbol.for("simdom.awaited")] = async (endless) => {
    for (const began = now(); ; ) {
      const seen = changes;
      skipAnimations();
      const mayAct = longest !== LONGEST_TIMER.load || document.querySelector("script, meta[http-equiv=refresh i]");
      if (mayAct) await Promise.all([pause(QUIET), Promise.race([new Promise(frame), pause(200)])]);
      const awaited = [...requests.values(), timers.size && "timer", changes !== seen && `motion ${location.pathname}`];
      awaited.push((document.readyState !== "complete" || now() - leftAt < LEAVING) && "page");
      const left = awaited.filter((each) => each && !endless.includes(each));
      if (!left.length || now() - began > LONGEST_WAIT) return [...left, window[Symbol.for("simdom.busy")]()];
      if (changes === seen) await pause(QUIET / 2);
    }
  };
})();
