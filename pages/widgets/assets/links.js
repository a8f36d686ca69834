// Hands clicks on the app's own links to Python, and scrolls to whatever asks to be shown.
export default function ({ setTriggerValue }) {
  const click = (event) => {
    // On a phone the sidebar covers the page that was asked for.
    if (innerWidth < 768 && event.target.closest?.("[data-testid=stSidebar] a")) {
      const close = "[data-testid=stSidebarCollapseButton] button[aria-expanded=true]";
      setTimeout(() => document.querySelector(close)?.click(), 300);
    }
    const link = event.target.closest?.("a.inside");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("clicked", link.getAttribute("href"));
  };
  const reveal = () => {
    const target = document.querySelector("[data-reveal]");
    if (!target || target.dataset.reveal === window.yomitokiRevealed) return;
    window.yomitokiRevealed = target.dataset.reveal;
    // The rest of the page is still arriving.
    setTimeout(() => document.querySelector("[data-reveal]")?.scrollIntoView({ block: "start" }), 300);
  };
  const observer = new MutationObserver(reveal);
  observer.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("click", click, true);
  reveal();
  return () => {
    observer.disconnect();
    document.removeEventListener("click", click, true);
  };
}
