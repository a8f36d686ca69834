// What Streamlit cannot do from Python: follow links without a reload, ignore double clicks, and scroll.
export default function ({ setTriggerValue }) {
  const hasCard = (address) => /[?&]who=/.test(address);
  // A card is one step in the history, and closing it takes that step back. Or Back would open it again.
  const closesCard = (event) => {
    if (!window.yomitokiOpenedCard || !hasCard(location.search)) return false;
    event.preventDefault();
    event.stopPropagation();
    window.yomitokiOpenedCard = false;
    history.back();
    return true;
  };
  const key = (event) => event.key === "Escape" && closesCard(event);
  const click = (event) => {
    if (event.target.closest?.("a.close, [role=dialog] button[aria-label=Close]") && closesCard(event)) return;
    const link = event.target.closest?.("a.inside, a[data-testid=stPageLink-NavLink]");
    // By the second click, something else may lie under the pointer.
    if (event.detail > 1 && (link || event.target.closest?.(".stButton, .stFormSubmitButton"))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const address = link.getAttribute("href");
    if (address.startsWith("#bookmark")) return setTriggerValue("bookmark", address);
    // As if by Back or Forward: whatever the page then adds to its address makes no second step in the history.
    const step = hasCard(address) && hasCard(location.search) ? "replaceState" : "pushState";
    if (step === "pushState") window.yomitokiOpenedCard = hasCard(address);
    history[step]({}, "", /^(\?|$)/.test(address) ? `./${address}` : address);
    dispatchEvent(new PopStateEvent("popstate"));
    // On a phone the sidebar covers the page that was asked for.
    if (innerWidth < 768 && link.closest("[data-testid=stSidebar]")) {
      setTimeout(() => document.querySelector("[data-testid=stSidebarCollapseButton] button[aria-expanded=true]")?.click(), 300);
    }
  };
  const reveal = () => {
    const token = document.querySelector("[data-reveal]")?.dataset.reveal;
    if (token === window.yomitokiRevealed) return;
    window.yomitokiRevealed = token;
    // The rest of the page is still arriving.
    setTimeout(() => document.querySelector("[data-reveal]")?.scrollIntoView({ block: "start" }), 300);
  };
  // A restarted server knows none of the page's controls until it has drawn them once, and would drop the next click.
  const app = document.querySelector(".stApp");
  const connection = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("reconnected", true);
  });
  connection.observe(app, { attributeFilter: ["data-test-connection-state"] });
  const observer = new MutationObserver(reveal);
  observer.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("click", click, true);
  document.addEventListener("keydown", key, true);
  reveal();
  return () => {
    connection.disconnect();
    observer.disconnect();
    document.removeEventListener("click", click, true);
    document.removeEventListener("keydown", key, true);
  };
}
