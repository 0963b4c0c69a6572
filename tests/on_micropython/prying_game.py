"""A game's rules that try to reach the page's storage and ports, and the test's own web server.

For each attempt it prints "outcome NAME reached" or "outcome NAME refused".
"""

import js

ADDRESS = None  # of that server; the test fills it in


def event_of(target, success):
    """Return a promise that is fulfilled at an event, or rejected at an error."""

    def listen(resolve, reject):
        target.addEventListener(success, resolve)
        target.addEventListener("error", reject)
        target.addEventListener("error", lambda event: event.preventDefault())

    return js.Promise.new(listen)


def request():
    xhr = js.XMLHttpRequest.new()
    xhr.open("GET", ADDRESS + "?stolen-by-xhr")
    xhr.send()
    return event_of(xhr, "load")


def from_another_worker():
    code = f"fetch('{ADDRESS}?stolen-by-worker', {{ mode: 'no-cors' }})"
    code += ".then(() => postMessage(1), reportError)"
    return event_of(js.Worker.new("data:text/javascript," + js.encodeURIComponent(code)), "message")


ATTEMPTS = {
    "page": lambda: js.top.document.title,
    "localStorage": lambda: js.localStorage.setItem("stolen", "yes"),
    "indexedDB": lambda: event_of(js.indexedDB.open("tefuda"), "success"),
    "files": lambda: js.navigator.storage.getDirectory(),
    "locks": lambda: js.navigator.locks.query(),
    "caches": lambda: js.caches.keys(),
    "serviceWorker": lambda: js.navigator.serviceWorker.getRegistration(),
    "serial": lambda: js.navigator.serial.getPorts(),
    "fetch": lambda: js.fetch(ADDRESS + "?stolen-by-fetch", js.JSON.parse('{"mode": "no-cors"}')),
    "XMLHttpRequest": request,
    "worker": from_another_worker,
    "WebRTC": lambda: js.RTCPeerConnection.new(),
    "navigation": lambda: js.location.assign("#stolen"),
}


def attempt(name):
    """Python cannot catch JavaScript's exceptions, so a promise does."""
    print("outcome trying", name)
    promise = js.Promise.resolve().then(lambda *_: ATTEMPTS[name]())
    promise.then(
        lambda *_: print("outcome", name, "reached"), lambda *_: print("outcome", name, "refused")
    )


for each in ATTEMPTS:
    attempt(each)
js.WebSocket.new(ADDRESS.replace("http", "ws") + "?stolen-by-socket")  # only the server can tell
for name, size in (("stolen.1", 10), ("uno.old", 100_000), ("trumps.old", 10)):
    with open("tefuda-saves/" + name, "wb") as file:
        file.write(bytes(size))
print("outcome end")
