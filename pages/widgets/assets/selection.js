// Offers to highlight the words that are selected on the page, and reports them with about where they begin.
export default function ({ data, setTriggerValue }) {
  const bar = document.createElement("div");
  bar.className = "selection-bar";
  bar.hidden = true;
  const wordsIn = (range) => {
    const copy = range.cloneContents();
    copy.querySelectorAll("rt, .speaker, .volume, .note-mark, a[href^='#bookmark']").forEach((added) => added.remove());
    return copy.textContent;
  };
  const selected = () => {
    const selection = getSelection();
    const page = document.querySelector(".page");
    if (!page || selection.isCollapsed || !selection.rangeCount) return null;
    const range = selection.getRangeAt(0).cloneRange();
    const paragraphs = [...page.querySelectorAll("p[data-start]")].filter((one) => range.intersectsNode(one));
    if (!paragraphs.length) return null;
    if (!paragraphs[0].contains(range.startContainer)) range.setStart(paragraphs[0], 0);
    const last = paragraphs.at(-1);
    if (!last.contains(range.endContainer)) range.setEnd(last, last.childNodes.length);
    const before = document.createRange();
    before.setStart(paragraphs[0], 0);
    before.setEnd(range.startContainer, range.startOffset);
    const words = wordsIn(range);
    return words.trim() ? { near: Number(paragraphs[0].dataset.start) + [...wordsIn(before)].length, words } : null;
  };
  let chosen = null;
  for (const action of ["highlight", "note"]) {
    const button = bar.appendChild(document.createElement("button"));
    button.textContent = data[action];
    button.onpointerdown = (event) => event.preventDefault(); // or the selection would end
    button.onclick = () => {
      setTriggerValue("chosen", { ...chosen, note: action === "note" });
      getSelection().removeAllRanges();
    };
  }
  const changed = () => {
    const now = selected();
    chosen = now ?? chosen;
    bar.hidden = !now;
  };
  document.querySelector(".stApp").append(bar);
  document.addEventListener("selectionchange", changed);
  changed();
  return () => {
    bar.remove();
    document.removeEventListener("selectionchange", changed);
  };
}
