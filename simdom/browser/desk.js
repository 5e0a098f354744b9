// A form is sent once, or a double click on Start would begin two episodes.
let isSent = false;
addEventListener("pageshow", () => (isSent = false));
addEventListener("submit", (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
});

// The site is in another tab, so a running visit's page asks what has happened there.
let known = "";

async function refresh() {
  if (document.hidden || isSent || !document.querySelector("[name=question]")) return;
  const response = await fetch(location.pathname, { headers: { Accept: "application/json" } });
  if (!response.ok || isSent) return;
  const { done, error } = await response.json();
  if (done) location.replace(location.pathname);
  else if (error !== known) document.querySelector("[role=alert]").textContent = known = error;
}

setInterval(refresh, 2000);
addEventListener("visibilitychange", refresh);
