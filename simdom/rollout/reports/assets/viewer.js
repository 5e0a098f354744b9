// Text from the run only ever goes into text nodes.
const byId = (id) => document.getElementById(id);
const episodes = JSON.parse(byId("data").textContent);
const [viewer, outcomes, chooser, list] = ["viewer", "outcome", "episode", "steps"].map(byId);
const DETAILS = {
  reply: "Reply", said: "Whole message", action: "Read as", error: "Error", message: "Message",
  extracted: "Extracted", violations: "Violations", blocked: "Blocked by", reward: "Reward",
  cost: "Cost", seconds: "Seconds",
};
let current = null;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function outcomeOf({ success, status, cause }) {
  if (success === null) return status;
  return success ? "success" : cause || "failure";
}

function spelt(value) {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "number" ? String(Number(value.toFixed(3))) : value;
}

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// An element has a line of its own in axtree, and a pair of brackets in compact.
function marked(page, ids = []) {
  if (!ids.length) return [page];
  const id = `\\[(?:${ids.join("|")})`;
  const pattern = page.startsWith("RootWebArea") || /^\t+\[/m.test(page)
    ? `(?<=^\\t*)(${id}\\].*)`
    : `(${id}[: ][^\\]\\n]*\\])`;
  const parts = page.split(new RegExp(pattern, "m"));
  return parts.map((part, index) => (index % 2 ? element("mark", "", part) : part));
}

function showStep(step, button) {
  for (const other of list.querySelectorAll("button")) {
    other.ariaCurrent = other === button ? "step" : null;
    other.tabIndex = other === button ? 0 : -1;
  }
  const page = byId("page");
  byId("caption").textContent = step.number
    ? `The page that the policy saw at step ${step.number}`
    : "The page at this point";
  byId("url").textContent = step.url;
  page.replaceChildren(...marked(step.page, step.elements));
  page.scrollTop = 0;
  page.querySelector("mark")?.scrollIntoView({ block: "center" });
  const names = Object.keys(DETAILS).filter((name) => name in step);
  const shown = names.filter((name) => name !== "action" || step.action !== step.reply);
  byId("details").replaceChildren(
    ...shown.flatMap((name) => [element("dt", "", DETAILS[name]), element("dd", "", spelt(step[name]))]),
  );
}

function itemsOf(step, index, steps) {
  const skipped = step.place - (index ? steps[index - 1].place + 1 : 0);
  const advice = `simdom report --episode ${current.episode} keeps them.`;
  const gap = skipped ? [element("li", "gap", `${skipped} steps are left out. ${advice}`)] : [];
  const problem = step.error ?? (step.violations && `Violation: ${spelt(step.violations)}`);
  const words = element("span", "", step.words, ...(problem ? [element("small", "", problem)] : []));
  const button = element("button", step.number ? "" : "aside", element("b", "", step.number ?? ""), words);
  for (const event of ["focus", "click"]) button.addEventListener(event, () => showStep(step, button));
  return [...gap, element("li", "", button)];
}

function listEpisodes() {
  const fitting = episodes.filter((each) => !outcomes.value || outcomeOf(each) === outcomes.value);
  const label = (each) => `${each.task}: ${outcomeOf(each)} (${each.episode})`;
  chooser.replaceChildren(...fitting.map((each) => new Option(label(each), each.episode)));
}

async function showEpisode(episode) {
  current = episode;
  viewer.ariaBusy = "true";
  const steps = await unpack(episode.steps);
  if (current !== episode) return;
  if (outcomeOf(episode) !== outcomes.value) outcomes.value = "";
  listEpisodes();
  chooser.value = episode.episode;
  const { task, seed, success, meaning, violations } = episode;
  const verdict = success === null ? "No verdict" : success ? "Success" : `Failure${meaning && `: ${meaning}`}`;
  const broken = violations.length ? [" ", element("small", "", `Violations: ${spelt(violations)}`)] : [];
  byId("title").replaceChildren(task, " ", element("small", "", `seed ${seed}, episode ${episode.episode}`));
  byId("verdict").replaceChildren(verdict, ...broken);
  byId("why").className = success === null ? "" : success ? "won" : "lost";
  for (const name of ["goal", "note", "explanation"]) byId(name).textContent = episode[name];
  list.replaceChildren(...steps.flatMap(itemsOf));
  const first = list.querySelector("button");
  if (!viewer.open) {
    viewer.showModal();
    first.focus();
  }
  first.click();
  list.scrollTop = byId("why").scrollTop = 0;
  viewer.ariaBusy = null;
}

// The address names the episode on show, so it can be passed on, and Back leaves the viewer.
const addressed = () => episodes.find(({ episode }) => location.hash === `#episode-${episode}`);

function follow() {
  if (addressed()) return showEpisode(addressed());
  current = null;
  viewer.close();
}

function choose() {
  history.replaceState(history.state, "", `#episode-${chooser.value}`);
  follow();
}

for (const link of document.querySelectorAll("a[href^='#episode-']")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState("from the report", "", link.hash);
    follow();
  });
}
viewer.addEventListener("close", () => {
  if (!addressed() || viewer.open) return;
  if (history.state) history.back();
  else history.replaceState(null, "", "#");
});
list.addEventListener("keydown", (event) => {
  const buttons = [...list.querySelectorAll("button")];
  const at = buttons.indexOf(event.target);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
});
outcomes.addEventListener("change", () => {
  listEpisodes();
  choose();
});
chooser.addEventListener("change", choose);
byId("close").addEventListener("click", () => viewer.close());
addEventListener("hashchange", follow);

episodes.sort((a, b) => Boolean(a.success) - Boolean(b.success) || a.task.localeCompare(b.task));
outcomes.append(...[...new Set(episodes.map(outcomeOf))].sort().map((name) => new Option(name, name)));
follow();
