// The service worker. It keeps one whole version of the site, and answers from that with or without a network.
// The browser looks for a new one of this file at each visit.
"use strict";

/** The build writes in the version, and each file's checksum. @type {{version: string, files: Record<string, string>}} */
const release = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other copies of the site may share the origin, and so the caches.
const family = `yahtzee ${scope} `;
const own = family + release.version;

/** Fails unless every file is there and is of this version. Then the old version stays, until the next try. */
async function install() {
  const cache = await caches.open(own);
  const page = await fetch(scope, { cache: "no-cache" });
  // The page has no checksum, since some hosts add to what they serve as HTML.
  const text = await page.text();
  if (!text.includes(release.version)) throw new Error("the page is of another version");
  await cache.put(scope, new Response(text, { headers: page.headers }));
  const files = Object.entries(release.files);
  await cache.addAll(files.map(([file, integrity]) => new Request(file, { integrity, cache: "no-cache" })));
  await worker.skipWaiting();
}

/** A page that is open has loaded all that it needs, so older versions can go at once. */
async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== own) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const url = request.url.replace(/[?#].*/, "");
  const file = url === `${scope}index.html` ? scope : url;
  const kept = await caches.match(file, { cacheName: own, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
