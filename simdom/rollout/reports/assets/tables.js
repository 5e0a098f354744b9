// A heading's button sorts its table, by each cell's key or else by its text.
for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const [body] = heading.closest("table").tBodies;
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = (first, second) => {
      const [a, b] = [first, second].map((row) => row.cells[heading.cellIndex]);
      if ("key" in a.dataset) return a.dataset.key - b.dataset.key;
      return a.textContent.localeCompare(b.textContent);
    };
    body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
  });
}
