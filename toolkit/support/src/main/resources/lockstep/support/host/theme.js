// In an iframe, copy the parent page's data-theme before the first paint and whenever it changes.
if (window.frameElement) {
  document.documentElement.classList.add("framed");
  const parentRoot = window.parent.document.documentElement;
  const copyTheme = () => {
    if (parentRoot.dataset.theme) {
      document.documentElement.dataset.theme = parentRoot.dataset.theme;
    } else {
      delete document.documentElement.dataset.theme;
    }
  };
  const observer = new MutationObserver(copyTheme);
  observer.observe(parentRoot, { attributeFilter: ["data-theme"] });
  addEventListener("pagehide", () => observer.disconnect());
  copyTheme();
}
