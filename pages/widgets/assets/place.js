// Reports the first paragraph on screen, once the reader has stopped scrolling.
export default function ({ setTriggerValue }) {
  let timer;
  const report = () => {
    const paragraphs = [...document.querySelectorAll(".page p[data-start]")];
    const top = paragraphs.find((paragraph) => paragraph.getBoundingClientRect().bottom > 90);
    if (top) setTriggerValue("reached", `${top.closest(".page").dataset.opened}:${top.dataset.start}`);
  };
  const scrolled = () => {
    clearTimeout(timer);
    timer = setTimeout(report, 500);
  };
  document.addEventListener("scroll", scrolled, true);
  return () => {
    clearTimeout(timer);
    document.removeEventListener("scroll", scrolled, true);
  };
}
