// A small single-page application, with one widget of each common sort.
const call = (method, path, body) =>
  fetch(path, { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
const add = (parent, html) => (parent.insertAdjacentHTML("beforeend", html), parent.lastElementChild);
const go = (path) => (history.pushState(0, "", path), show());

function dialog(html, button, send) {
  const box = add(document.body, `<div role=dialog>${html}<button>Cancel</button>${button}</div>`);
  const [cancel, confirm] = box.querySelectorAll("button"), field = box.querySelector("input");
  const close = (window.close = () => (box.remove(), app.removeAttribute("aria-hidden")));
  app.ariaHidden = "true";
  cancel.onclick = close;
  if (field) field.oninput = () => (confirm.disabled = !field.value);
  confirm.onclick = async () => (await send(field?.value), close(), show());
}
onkeydown = (event) => event.key === "Escape" && window.close();

function signIn() {
  app.innerHTML = `<h1>Sign in</h1><div><input placeholder=User><input type=password placeholder=Secret>
    <button>Enter</button></div>`;
  const [user, secret] = app.querySelectorAll("input");
  app.querySelector("button").onclick = async () => {
    const answer = await call("POST", "/api/session", { who: { u: user.value, k: secret.value } });
    if (answer.ok) (localStorage.pass = (await answer.json()).data.auth), go("/jobs");
  };
}

function list(jobs, query) {
  add(app, "<h1>Jobs</h1>");
  add(app, "<button>New job</button>").onclick = () =>
    dialog("<label>Title <input></label>", "<button disabled>Save</button>", (title) =>
      call("POST", "/api/jobs", { job: { t: title } }));
  const order = add(app, "<select aria-label=Order><option>old<option>new</select>");
  order.value = query.get("order");
  order.onchange = () => go(`/jobs?order=${order.value}`);
  const rows = add(app, "<ul></ul>");
  for (const [id, title] of order.value === "new" ? jobs.reverse() : jobs) {
    const row = add(rows, `<li><a href=/jobs/${id}>${title}</a> <button aria-expanded=false>More</button>
      <div class=menu><button>Delete</button></div></li>`);
    const [more, remove] = row.querySelectorAll("button");
    more.onclick = () => (more.ariaExpanded = row.classList.toggle("open"));
    remove.onclick = () =>
      dialog(`<p>Really drop ${title}?</p>`, "<button>Yes</button>", () => call("DELETE", `/api/jobs/${id}`));
  }
}

function job(title) {
  add(app, `<h1>${title}</h1>`);
  add(add(app, "<a href=/jobs>Back to </a>"), "<a href=/jobs/2>the yard</a>");
  const tabs = add(app, "<div role=tablist></div>"), panel = add(app, "<p>Nobody has it.</p>");
  const texts = { Owner: "Nobody has it.", Notes: `No notes on ${title}.`, Files: "No files." };
  for (const name in texts)
    add(tabs, `<button role=tab aria-selected=${name === "Owner"}>${name}</button>`).onclick = (event) => {
      for (const tab of tabs.children) tab.ariaSelected = tab === event.target;
      panel.textContent = texts[name];
    };
}

async function show() {
  if (!localStorage.pass) return history.replaceState(0, "", "/login"), signIn();
  const id = location.pathname.match(/\d+/)?.[0];
  if (!id && !location.search) history.replaceState(0, "", "/jobs?order=old");
  app.innerHTML = "<p class=spinner>Loading...</p>";
  const jobs = await (await call("POST", "/api/find", {})).json();
  app.innerHTML = `<nav><a href=/jobs>All jobs</a> <a href=/logout>Sign out</a></nav><input type=hidden
    name=state value=${localStorage.pass}>`;
  id ? job(jobs[id]) : list(Object.entries(jobs), new URLSearchParams(location.search));
}
onclick = (event) => event.target.href && (event.preventDefault(), go(event.target.href));
show();
