// Tabs, keyboard shortcuts and the event stream. The server renders all content, and htmx fetches it.
const root = document.documentElement;
const queryAll = (selector, container = document) => [...container.querySelectorAll(selector)];
const findTab = (id) => document.querySelector(`[role=tab][aria-controls="${CSS.escape(id)}"]`);
let activePanel = null;
const expandedChecks = new Set();

if (localStorage.theme) {
  root.dataset.theme = localStorage.theme;
}

function activateTab(tab) {
  for (const other of queryAll("[role=tab]", tab.parentElement)) {
    other.ariaSelected = other === tab;
    document.getElementById(other.getAttribute("aria-controls")).hidden = other !== tab;
  }
  sessionStorage[tab.parentElement.ariaLabel] = tab.getAttribute("aria-controls");
  activePanel = tab.closest(".panel");
  const tabPanel = document.getElementById(tab.getAttribute("aria-controls"));
  tabPanel.dispatchEvent(new Event("shown"));
  refreshPanels();
  queryAll(".scroll").forEach(scrollToLatestChange);
}

// Applies the classes compact and then extra-compact for as long as content overflows.
function compactToFit(content, area) {
  const isOverflowing = () =>
    content.dataset.fit === "width" ? content.scrollWidth > content.clientWidth : area.scrollHeight > area.clientHeight;
  content.classList.remove("compact", "extra-compact");
  for (const className of ["compact", "extra-compact"]) {
    content.classList.toggle(className, isOverflowing());
  }
}

// Scrolls area to the end of its log, or to the first changed table row.
function scrollToLatestChange(area) {
  queryAll("[data-fit]", area).forEach((content) => compactToFit(content, area));
  if ("autoScroll" in area.dataset) {
    area.scrollTop = area.scrollHeight;
  } else {
    area.querySelector(".has-changes tbody tr:not(.none)")?.scrollIntoView({ block: "nearest" });
  }
}

// The panel's label is stored on the root element, so that it stays maximized after htmx replaces it.
function setMaximizedPanel(panel) {
  root.dataset.maximized = panel?.ariaLabel ?? "";
  updateMaximizedClass();
  if (!panel) {
    expandedChecks.clear();
    queryAll("#checks details[open]").forEach((check) => (check.open = false));
  }
  queryAll(".scroll").forEach(scrollToLatestChange);
}

function updateMaximizedClass() {
  for (const panel of queryAll(".panel")) {
    panel.classList.toggle("maximized", panel.ariaLabel === root.dataset.maximized);
  }
}

const toggleMaximized = (panel) => setMaximizedPanel(root.dataset.maximized ? null : panel);

// Makes panel visible: shows the view that contains it, and restores any other maximized panel.
function revealPanel(panel) {
  if (!panel.matches(".maximized")) {
    setMaximizedPanel(null);
  }
  const view = panel.closest("main > div");
  if (view.hidden) {
    activateTab(findTab(view.id));
  }
  activePanel = panel;
}

const actions = {
  selectTab(tab) {
    const panel = tab.closest(".panel");
    panel ? revealPanel(panel) : setMaximizedPanel(null);
    activateTab(tab);
    // A focused pane would keep receiving the keys after it is hidden.
    tab.focus();
  },
  toggleMaximized: (button) => toggleMaximized(button.closest(".panel")),
  showChecks: () => actions.selectTab(findTab("checks")),
  focusPane(button) {
    revealPanel(button.closest(".panel"));
    const frame = button.closest(".panel").querySelector("iframe:not(.loading)");
    frame?.focus();
    frame?.contentDocument.querySelector("main :is(input:not([type=hidden]), a, button)")?.focus();
  },
  toggleTheme() {
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
  },
  async copyDiagram(button) {
    await navigator.clipboard.writeText(button.closest("[popover]").querySelector("pre").textContent);
    button.textContent = "Copied";
  },
};

// Keys pressed while the stepper is loading are queued and applied after its response is rendered.
const queuedKeys = [];
const isStepperLoading = () => document.querySelector("#scheduler.htmx-request, #scheduler .htmx-request");
const isStepperBusy = () => isStepperLoading() || queuedKeys.length > 0;

// A button with an action reveals its own panel. Any other button must be in the current view.
const findButtonForKey = (key) =>
  queryAll("[data-key]").find((button) => button.dataset.key === key && (button.dataset.action || !button.closest("[hidden]")));

function processQueuedKeys() {
  while (queuedKeys.length && !isStepperLoading()) {
    findButtonForKey(queuedKeys.shift())?.click();
  }
}

function handleKeyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const isTyping = event.target.matches(event.target.ownerDocument === document ? "input" : "input, textarea, select");
  if (event.key === "Escape") {
    isTyping ? event.target.blur() : setMaximizedPanel(null);
    return;
  }
  if (isTyping) {
    return;
  }
  const key = event.key.toLowerCase();
  if (key === "f") {
    const isVisible = (panel) => panel?.isConnected && !panel.closest("[hidden]");
    toggleMaximized([activePanel, ...queryAll("#sql, .panel.timeline, .panel.matrix")].find(isVisible));
  } else if (/^([0-4]|arrowleft|arrowright)$/.test(key) && isStepperBusy()) {
    if (!event.repeat) {
      queuedKeys.push(key);
    }
  } else if (findButtonForKey(key)) {
    findButtonForKey(key).click();
  } else if (!(event.target.matches("select") && /^(\S|arrowleft|arrowright)$/.test(key))) {
    // In a focused list, these keys would select another race or exercise.
    return;
  }
  event.preventDefault();
}

// A button's URL is outdated while the stepper is loading, so a click is queued as its key.
function queueStepperClick(event) {
  const button = event.target.closest("#scheduler [data-key]");
  if (button && event.isTrusted && isStepperBusy()) {
    event.stopPropagation();
    queuedKeys.push(button.dataset.key);
  }
}

function attachFrameListeners({ target: frame }) {
  frame.contentDocument.addEventListener("keydown", handleKeyDown);
  for (const type of ["pointerdown", "focusin"]) {
    frame.contentDocument.addEventListener(type, () => (activePanel = frame.closest(".panel")));
  }
}

// The scheduler and the anomalies render their state as a form. It is stored for the tab, so that it
// outlasts a reload of the page, and an error message in the view.
function storeViewState(view) {
  const form = view.querySelector(":scope > form.view-state");
  if (form) {
    sessionStorage[`state-${view.id}`] = new URLSearchParams(new FormData(form));
  }
}

function addViewState({ target: view, detail }) {
  if (view.matches("main > div")) {
    new URLSearchParams(sessionStorage[`state-${view.id}`]).forEach((value, name) => (detail.parameters[name] = value));
  }
}

function handleServerEvent({ data: { topic, value } }) {
  if (topic === "online") {
    document.getElementById("offline").hidden = value;
  } else if (topic === "restart") {
    if (Number(value) > Number(root.dataset.restart)) {
      location.reload();
    }
  } else if (topic === "panels") {
    refreshPanels();
  } else {
    document.body.dispatchEvent(new Event(topic));
    // Refresh only visible views. A hidden view is fetched when it is next shown.
    queryAll(`[data-refresh-on="${topic}"]:not([hidden])`).forEach((view) => view.dispatchEvent(new Event("shown")));
  }
}

function subscribeToEvents() {
  const { port } = new SharedWorker("/stage/events.js");
  port.onmessage = handleServerEvent;
  addEventListener("pagehide", () => port.postMessage("close"), { once: true });
}

document.addEventListener("keydown", handleKeyDown);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  actions[button?.dataset.action]?.(button);
});
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => (activePanel = target.closest(".panel") ?? activePanel));
}
// Maximize an expanded failure, because its timeline needs one column for each actor.
document.addEventListener("click", ({ target }) => {
  if (target.closest("#checks details:not([open]) summary")) {
    setMaximizedPanel(target.closest(".panel"));
  }
});
document.addEventListener("click", queueStepperClick, true);
document.addEventListener("pageloaded", attachFrameListeners);
document.addEventListener("htmx:configRequest", addViewState);
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  for (const check of queryAll("details[data-check]", target)) {
    expandedChecks[check.open ? "add" : "delete"](check.dataset.check);
  }
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  storeViewState(target);
  queryAll("details[data-check]", target).forEach((check) => (check.open = expandedChecks.has(check.dataset.check)));
  updateMaximizedClass();
  [target, ...queryAll(".scroll", target)].filter((area) => area.matches(".scroll")).forEach(scrollToLatestChange);
});
document.addEventListener("htmx:afterRequest", () => setTimeout(processQueuedKeys));
addEventListener("resize", () => queryAll(".scroll").forEach(scrollToLatestChange));
document.addEventListener("DOMContentLoaded", () => {
  for (const list of queryAll("[role=tablist]")) {
    const tab = findTab(sessionStorage[list.ariaLabel] ?? "");
    if (tab) {
      activateTab(tab);
    }
  }
  activePanel = null;
});
addEventListener("pageshow", subscribeToEvents);
// Back and Forward change a pane, so the panes must be visible.
addEventListener("popstate", () => {
  if (!document.querySelector(".pane.maximized")) {
    actions.selectTab(findTab("users"));
  }
});
