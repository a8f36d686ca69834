// Streamlit reads cookies, but cannot set one.
export default function ({ data: { name, value, seconds } }) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${name}=${value}; Max-Age=${seconds}; Path=/; SameSite=Lax${secure}`;
}
