// Streamlit reads cookies, but cannot set one. A tab whose cookie has gone, or is now another's, starts afresh.
export default function ({ data: { name, value, seconds } }) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  if (seconds !== null) document.cookie = `${name}=${value}; Max-Age=${seconds}; Path=/; SameSite=Lax${secure}`;
  const isOurs = () => document.cookie.split("; ").includes(`${name}=${value}`);
  clearInterval(window.yomitokiCookie);
  if (isOurs()) window.yomitokiCookie = setInterval(() => isOurs() || location.reload(), 1000);
}
