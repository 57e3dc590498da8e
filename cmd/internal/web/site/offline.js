// The service worker. It keeps one whole version of the site, and answers from that with or without a network.
// The browser looks for a new version of this file at each visit.
"use strict";

/** The build writes in the version, and each file's checksum. @type {{version: string, files: Record<string, string>}} */
const release = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other copies of the site may share the origin, and so the caches.
const family = `yahtzee ${scope} `;
const own = family + release.version;
const versionFolder = /^v-\w+/;

/** Fails unless every file is there and is of this version. Then the old version stays, until the next try. */
async function install() {
  const cache = await caches.open(own);
  const page = await fetch("index.html", { cache: "no-cache" });
  // The page has no checksum, since some hosts add to what they serve as HTML.
  const text = await page.text();
  if (!text.includes(release.version)) throw new Error("the page is of another version");
  await cache.put(scope, new Response(text, { headers: page.headers }));
  const files = Object.entries(release.files);
  await cache.addAll(files.map(([file, integrity]) => new Request(file, { integrity, cache: "no-cache" })));
  await worker.skipWaiting();
}

/**
 * An older version goes only once no page can be loading from it: when the one page that is open runs this version.
 * @param {string} version of a page that has loaded all that it needs
 */
async function tidy(version) {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter(({ url }) => url.startsWith(scope)).length === 1;
  const { installing, waiting } = worker.registration;
  if (version !== release.version || !alone || installing || waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== own) await caches.delete(name);
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const url = request.url.replace(/[?#].*/, "");
  const file = url === `${scope}index.html` ? scope : url;
  // A page that began to load before an update still asks for its own version's folder.
  const cacheName = family + (versionFolder.exec(url.slice(scope.length))?.[0] ?? release.version);
  const kept = await caches.match(file, { cacheName, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(tidy(event.data)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
