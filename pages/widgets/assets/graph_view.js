// Mounts drawNetwork in Streamlit. It redraws only for a new picture or theme, so a click keeps the zoom.
export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".network") ?? parentElement.appendChild(document.createElement("div"));
  const page = getComputedStyle(document.querySelector(".stApp"));
  const colours = { text: page.color, background: page.backgroundColor };
  box.className = data.in_rows ? "network tree" : "network";
  box.role = "img";
  box.ariaLabel = data.label;
  box.report = (id) => setTriggerValue("picked", id || "nothing");
  if (box.dataset.drawn === data.version + colours.text) return;
  box.dataset.drawn = data.version + colours.text;
  box.network?.destroy();
  box.network = drawNetwork(vis, box, data, colours, (id) => box.report(id));
}
