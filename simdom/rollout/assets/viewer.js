// Text from the run is only ever given to textContent.
const byId = (id) => document.getElementById(id);
const { episodes, pages } = JSON.parse(byId("data").textContent);
const [chooser, position] = [byId("episode"), byId("position")];
const FIELDS = [
  "kind", "reply", "said", "action", "url", "error", "message", "extracted",
  "violations", "blocked", "reward", "cost", "seconds", "page_hash", "end",
];

function verdict(episode) {
  if (episode.success === null) return episode.status;
  return episode.success ? "success" : "failure";
}

function spelt(value) {
  if (Array.isArray(value)) return value.join(", ") || "none";
  return typeof value === "number" ? String(Number(value.toPrecision(4))) : value;
}

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function list(id, pairs) {
  const items = pairs.flatMap(([name, value]) => [element("dt", name), element("dd", spelt(value))]);
  byId(id).replaceChildren(...items);
}

function show(index) {
  const episode = episodes[chooser.selectedIndex];
  const { lines } = episode;
  const line = lines[index];
  position.max = lines.length - 1;
  position.value = index;
  list("about", [
    ["Goal", lines[0].goal ?? ""],
    ["Seed", lines[0].seed],
    ["The verifier's verdict", verdict(episode)],
    ["The policy's claim", episode.claim ?? "none"],
    ["Violations", episode.violations],
  ]);
  const present = FIELDS.filter((name) => name in line);
  list("line", present.map((name) => [name.replace("_", " "), line[name]]));
  byId("page").textContent = pages[line.page] ?? "The page did not change.";
  byId("place").textContent = `${index} of ${lines.length - 1}`;
  byId("back").disabled = index === 0;
  byId("next").disabled = index === lines.length - 1;
}

for (const episode of episodes) {
  chooser.append(element("option", `${episode.episode}: ${episode.task}, ${verdict(episode)}`));
}
chooser.addEventListener("change", () => show(0));
position.addEventListener("input", () => show(position.valueAsNumber));
byId("back").addEventListener("click", () => show(position.valueAsNumber - 1));
byId("next").addEventListener("click", () => show(position.valueAsNumber + 1));
show(0);
