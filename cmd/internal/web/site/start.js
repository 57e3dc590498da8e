// Starts the site, or says why it cannot. Old browsers must get that far, so this is no module and uses no
// syntax from after 2015. It runs before the rest of the page is read, so that the long download begins at once.
"use strict";

(function () {
  const troubles = {
    browser:
      "This browser cannot run the game, which needs WebAssembly with vector instructions. " +
      "Chrome 98, Firefox 114 and Safari or iOS 16.4 have all that it takes, and so do later ones.",
    file: "The game cannot run from a file. Put its folder on a web server, and open it from there.",
    download: "The game did not download completely. Check your connection, and load the page again.",
    stopped: "The game has stopped, perhaps for lack of memory. Load the page again to go on where you were.",
  };
  const root = document.documentElement;
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  /** @param {keyof typeof troubles} trouble */
  function say(trouble) {
    if (root.dataset.trouble) return;
    root.dataset.trouble = trouble;
    parsed.then(() => {
      const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
      notice.textContent = troubles[trouble];
      notice.setAttribute("role", "alert");
      const dialog = document.querySelector("dialog");
      if (dialog && dialog.open) dialog.close();
      if (trouble === "browser" || trouble === "file") return;
      // A page on the home screen has no button of the browser's for this.
      const again = notice.appendChild(document.createElement("button"));
      again.textContent = "Load again";
      again.onclick = () => location.reload();
    });
  }

  /** @returns {boolean} */
  function hasVectors() {
    // The smallest module that mentions a v128: one function type, which returns it.
    const module = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
    return typeof WebAssembly === "object" && WebAssembly.validate(module);
  }

  /** @returns {Worker | false} false if the browser has no workers that are modules */
  function startWorker() {
    let asked = false;
    const options = {
      /** @returns {WorkerType} */
      get type() {
        asked = true;
        return "module";
      },
    };
    const worker = typeof Worker === "function" && new Worker(new URL("worker.js", here), options);
    return asked && worker;
  }

  /** @param {Event} event */
  function failedToLoad({ target }) {
    if (target instanceof Element && target.matches("script, link[rel=stylesheet]")) say("download");
  }

  function run() {
    root.dataset.running = "true";
    // Otherwise a browser that is short of room may clear the games.
    if (navigator.storage && navigator.storage.persist) navigator.storage.persist();
    setTimeout(keepForOffline, 1500); // the first solve needs the processor more
  }

  /**
   * @param {string} text
   * @param {boolean} [news] whether it is to catch the eye for a moment
   */
  function sayOffline(text, news) {
    parsed.then(() => {
      const line = /** @type {HTMLElement} */ (document.getElementById("offline"));
      line.textContent = text;
      line.className = news ? "news" : "";
      setTimeout(() => (line.className = ""), 4000);
    });
  }

  /**
   * @param {ServiceWorkerRegistration} registration
   * @returns {Promise<ServiceWorkerRegistration>} once a version has every file. It fails if one could not be fetched.
   */
  function installed(registration) {
    return new Promise((resolve, reject) => {
      const keeper = registration.active || registration.waiting || registration.installing;
      if (!keeper) return reject();
      const check = () => {
        if (keeper.state === "activated") resolve(registration);
        if (keeper.state === "redundant") reject();
      };
      keeper.addEventListener("statechange", check);
      check();
    });
  }

  let pause = 2000;

  function keepForOffline() {
    // There is no service worker without https, or in some private windows.
    if (!navigator.serviceWorker) return sayOffline("Here the game needs the network to start.");
    const known = navigator.serviceWorker.controller;
    navigator.serviceWorker
      .register("offline.js")
      .then(installed)
      .then(
        ({ active, waiting, installing }) => {
          sayOffline("Ready for use offline.", !known);
          // Told this page's version, the service worker can delete older ones. During an update the message would
          // wake the old service worker and delay the new one.
          if (active && !waiting && !installing) active.postMessage(here.split("/").reverse()[2]);
        },
        () => {
          sayOffline("Not ready for use offline yet. Trying again…");
          setTimeout(keepForOffline, pause);
          pause = Math.min(2 * pause, 60000);
        },
      );
  }

  if (location.protocol === "file:") return say("file");
  const worker = hasVectors() && typeof DecompressionStream === "function" && startWorker();
  if (!worker) return say("browser");

  addEventListener("error", failedToLoad, true);
  worker.onerror = () => say(root.dataset.running ? "stopped" : "download");
  const ready = new Promise((resolve) => {
    worker.onmessage = (/** @type {MessageEvent<import("./worker.js").Report>} */ { data }) => {
      if (data.type === "trouble") say(data.trouble);
      if (data.type === "ready") resolve(worker);
    };
  });
  ready.then(run);
  Object.assign(window, { solver: ready });
})();
