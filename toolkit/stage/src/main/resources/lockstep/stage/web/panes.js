// Navigation in the users' panes and in the application's panels.
//
// The frames do not navigate by themselves. This script sends each request and stores the response
// with the text typed into it. Back, Forward and reload show a stored page and send no request, so
// they never repeat a POST, and an open form keeps the version number that it was opened with.

const MAX_STORED_PAGES = 200;
const INPUT_SELECTOR = "input:not([type=hidden], [type=file]), select, textarea";

// The id of each page is unique in this tab. The page is null after it has been evicted.
const readPage = (id) => JSON.parse(sessionStorage.getItem(`page-${id}`));
const writePage = (page) => sessionStorage.setItem(`page-${page.id}`, JSON.stringify(page));

function storePage(page) {
  page.id = sessionStorage.lastPageId = String(Number(sessionStorage.lastPageId ?? 0) + 1);
  sessionStorage.removeItem(`page-${page.id - MAX_STORED_PAGES}`);
  writePage(page);
}

function formatAsHtml(text) {
  const block = Object.assign(document.createElement("pre"), { textContent: text });
  block.style.whiteSpace = "pre-wrap";
  return `<meta name="color-scheme" content="light dark"><main>${block.outerHTML}</main>`;
}

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  const text = await response.text();
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html");
  return { url: response.url, html: isHtml ? text : formatAsHtml(text), inputs: [] };
}

// Returns the arguments of fetch for a submit event. Attributes are read directly, because an input
// named "action" or "method" shadows the form's property.
function createFormRequest({ target: form, submitter }) {
  const readAttribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
  const url = new URL(readAttribute("action"), form.baseURI);
  const data = new FormData(form, submitter);
  if (readAttribute("method").toLowerCase() !== "post") {
    url.search = new URLSearchParams(data);
    return [url];
  }
  const isMultipart = readAttribute("enctype") === "multipart/form-data";
  return [url, { method: "POST", body: isMultipart ? data : new URLSearchParams(data) }];
}

// An element that shows the pages of the application in an iframe.
class PageFrame {
  #latestRequest = null;
  #loadingFrame = null;
  #isLoadingPostResponse = false;
  page = null;

  // onNavigate receives each page that the user navigates to, before it is shown.
  constructor(container, onNavigate = () => {}) {
    this.container = container;
    this.onNavigate = onNavigate;
  }

  get isPosting() {
    return this.#latestRequest?.method === "POST" || (this.#loadingFrame && this.#isLoadingPostResponse);
  }

  // Returns null if a later navigation has superseded this one, or if the server has stopped.
  async requestPage(url, options = {}) {
    this.#latestRequest = options;
    const page = await fetchPage(url, options).catch(() => null);
    if (this.#latestRequest !== options) {
      return null;
    }
    this.#latestRequest = null;
    return page;
  }

  async navigate(url, options) {
    const page = await this.requestPage(url, options);
    if (page) {
      this.onNavigate(page);
      this.showPage(page, options?.method === "POST");
    }
  }

  // A new iframe adds no history entry. It replaces the old one once it has loaded, to avoid flicker.
  showPage(page, isPostResponse = false) {
    this.#isLoadingPostResponse = isPostResponse;
    this.page = page;
    this.#latestRequest = null;
    this.#loadingFrame?.remove();
    const frame = (this.#loadingFrame = document.createElement("iframe"));
    frame.className = "loading";
    frame.srcdoc = Object.assign(document.createElement("base"), { href: page.url }).outerHTML + page.html;
    frame.addEventListener("load", () => this.#handleLoad(frame, page));
    this.container.append(frame);
  }

  #handleLoad(frame, page) {
    if (frame === this.#loadingFrame) {
      this.#loadingFrame = null;
      const previous = this.container.querySelector("iframe:not(.loading)");
      const hadFocus = previous && document.activeElement === previous;
      previous?.remove();
      Object.assign(frame, { className: "", name: this.container.dataset.name, title: this.container.dataset.title });
      this.#bindInputs(frame.contentDocument, page);
      if (hadFocus) {
        frame.focus();
      }
    }
    if (frame.contentDocument) {
      frame.contentWindow.addEventListener("click", (event) => this.#handleClick(event));
      frame.contentWindow.addEventListener("submit", (event) => this.#handleSubmit(event));
      frame.dispatchEvent(new CustomEvent("pageloaded", { bubbles: true, detail: page }));
    }
  }

  #bindInputs(frameDocument, page) {
    const inputs = [...frameDocument.querySelectorAll(INPUT_SELECTOR)];
    page.inputs.forEach((state, index) => Object.assign(inputs[index] ?? {}, state));
    frameDocument.addEventListener("input", () => {
      page.inputs = inputs.map(({ value, checked }) => ({ value, checked }));
      if (page.id) {
        writePage(page);
      }
    });
  }

  #handleClick(event) {
    const link = event.target.closest("a[href]:not([download], [target=_blank])");
    const url = link && new URL(link.getAttribute("href"), link.baseURI);
    if (url?.origin !== location.origin || event.defaultPrevented || event.ctrlKey || event.metaKey) {
      return;
    }
    event.preventDefault();
    // The second click of a double click can land on a link of the next page.
    if (event.detail < 2) {
      this.navigate(url);
    }
  }

  #handleSubmit(event) {
    if (event.defaultPrevented) {
      return;
    }
    event.preventDefault();
    if (!this.isPosting) {
      this.navigate(...createFormRequest(event));
    }
  }
}

const userFrames = new Map();
const panelFrames = [];

// A history entry has the page id of each user, and the version of the data that the pages show.
function createHistoryState(user, page) {
  storePage(page);
  return { ...history.state, [user]: page.id };
}

function restorePanes() {
  const { restart } = document.documentElement.dataset;
  if (history.state?.restart !== restart) {
    history.replaceState({ restart }, "");
  }
  userFrames.forEach(async (frame, user) => {
    const storedPage = readPage(history.state[user]);
    if (storedPage) {
      if (storedPage.id !== frame.page?.id) {
        frame.showPage(storedPage);
      }
      return;
    }
    const startPage = await frame.requestPage(`/as/${user}/`);
    if (startPage) {
      history.replaceState(createHistoryState(user, startPage), "");
      frame.showPage(startPage);
    }
  });
}

function refreshPanels() {
  panelFrames
    .filter((frame) => !frame.container.hidden && !frame.isPosting)
    .forEach((frame) => frame.navigate(frame.container.dataset.panel));
}

function initializePane(pane) {
  const { user } = pane.dataset;
  const frame = new PageFrame(pane.querySelector(".frame"), (page) => history.pushState(createHistoryState(user, page), ""));
  userFrames.set(user, frame);
  const addressForm = pane.querySelector(".address");
  addressForm.addEventListener("submit", (event) => {
    event.preventDefault();
    frame.navigate(`/as/${user}/${addressForm.path.value.replace(/^\//, "")}`);
  });
  pane.querySelector(".badge").addEventListener("click", (event) => {
    event.preventDefault();
    frame.navigate(`/as/${user}/`);
  });
  pane.addEventListener("pageloaded", ({ detail: page }) => {
    const { pathname, search } = new URL(page.url);
    addressForm.path.value = (pathname + search).replace(/^\/as\/[^/]+/, "").replace(/[?&]notice\.kind=.*/, "");
  });
}

addEventListener("popstate", restorePanes);
document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".pane").forEach(initializePane);
  document.querySelectorAll("[data-panel]").forEach((container) => panelFrames.push(new PageFrame(container)));
  restorePanes();
});
