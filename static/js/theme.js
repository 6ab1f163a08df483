// A classic script in <head>, so that the theme is set before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const apply = () => {
    root.dataset.theme = localStorage.getItem("theme") ?? systemTheme();
  };

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".theme-toggle"))) return;
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    // Choosing the system's theme goes back to following the system.
    if (theme === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", theme);
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
