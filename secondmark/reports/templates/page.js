// Pages and searches the long lists. Their items were escaped when the page was made.
"use strict";

const PAGE = 50;

async function unpack(block) {
  const bytes = Uint8Array.from(atob(block.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

for (const list of document.querySelectorAll(".paged")) {
  const [items, button, status, search] = [".items", ".more button", ".more span", "input"].map((part) =>
    list.querySelector(part),
  );
  const first = Array.from(items.children, (item) => item.outerHTML);
  const total = Number(list.dataset.total);

  async function* matching(query, current) {
    const wanted = query.toLowerCase().replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    const text = (html) => html.replace(/<[^>]*>/g, " ").replaceAll("&#39;", "'").replaceAll("&#34;", '"');
    const matches = (html) => !wanted || text(html).toLowerCase().includes(wanted);
    yield* first.filter(matches);
    for (const block of list.querySelectorAll("script")) {
      if (!current()) return;
      yield* (await unpack(block)).filter(matches);
    }
  }

  let showNext;
  function start(query, skipped) {
    const current = () => showNext === show;
    const found = matching(query, current);
    async function show() {
      button.hidden = true;
      status.textContent = "Looking…";
      let ended = false;
      for (let shown = 0; shown < PAGE && !ended; ) {
        const next = await found.next();
        if (!current()) return;
        ended = next.done;
        if (!ended && skipped-- <= 0) {
          items.insertAdjacentHTML("beforeend", next.value);
          shown++;
        }
      }
      report(query, ended);
    }
    showNext = show;
  }

  function report(query, ended) {
    const shown = items.childElementCount;
    button.hidden = ended || shown === total;
    if (query) status.textContent = `${shown.toLocaleString()} found${button.hidden ? "" : " so far"}`;
    else status.textContent = button.hidden ? "" : `${shown.toLocaleString()} of ${total.toLocaleString()}`;
  }

  start("", first.length);
  report("", false);
  button.addEventListener("click", () => showNext());
  search?.addEventListener("input", () => {
    items.replaceChildren();
    start(search.value.trim(), 0);
    showNext();
  });
}
