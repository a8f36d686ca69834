// Has the server set the sign-in's cookies. A tab whose marker has gone, or is now another's, starts afresh.
export default function ({ data: { name, marker, ticket, route } }) {
  const isOurs = () => document.cookie.split("; ").includes(`${name}=${marker}`);
  const watch = () => {
    clearInterval(window.yomitokiCookie);
    if (isOurs()) window.yomitokiCookie = setInterval(() => isOurs() || location.reload(), 1000);
  };
  clearInterval(window.yomitokiCookie);
  if (!marker) {
    document.cookie = `${name}=; Max-Age=0; Path=/`;
  } else if (isOurs() || window.yomitokiTicket === ticket) {
    watch();
  } else {
    window.yomitokiTicket = ticket;
    fetch(route, { method: "POST", headers: { "X-Yomitoki-Ticket": ticket } }).then(watch);
  }
}
