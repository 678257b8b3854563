const search = document.getElementById("search");
if (search) {
  const [status, box] = search.children;
  const rows = [...document.querySelectorAll(".matrix tbody")].map((row) => {
    const parts = row.querySelectorAll("th > *, .badge");
    return [row, [...parts].map((part) => part.textContent).join(" ").toLowerCase()];
  });
  const apply = () => {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    let shown = 0;
    for (const [row, text] of rows) {
      row.hidden = !words.every((word) => text.includes(word));
      shown += !row.hidden;
    }
    status.textContent = words.length ? `${shown} of ${rows.length}` : "";
  };
  box.addEventListener("input", apply);
  // A link must not lead to a hidden row.
  document.getElementById("answer")?.addEventListener("click", (event) => {
    if (event.target.closest("a")) {
      box.value = "";
      apply();
    }
  });
  search.hidden = false;
}
