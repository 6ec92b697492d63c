// JupyterLab marks its theme on the body. Do the same, for styles that go by that mark.
const dark = matchMedia(document.getElementById("turnred-dark-theme").media);

function markTheme() {
  document.body.dataset.jpThemeLight = String(!dark.matches);
  document.body.dataset.jpThemeName = dark.matches ? "JupyterLab Dark" : "JupyterLab Light";
}

dark.addEventListener("change", markTheme);
markTheme();
