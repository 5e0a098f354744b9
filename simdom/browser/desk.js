// The site is in another tab, so a running visit's page asks what has happened there.
let known;

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.pathname, { headers: { Accept: "application/json" } });
  if (!response.ok) return;
  const { done, error } = await response.json();
  if (done) location.replace(location.pathname);
  else if (error !== (known ?? "")) document.querySelector("[role=alert]").textContent = error;
  known = error;
}

const timer = setInterval(refresh, 2000);
addEventListener("visibilitychange", refresh);
addEventListener("submit", () => clearInterval(timer));
