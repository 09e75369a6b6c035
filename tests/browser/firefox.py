"""The system's Firefox, driven by WebDriver BiDi. Playwright can drive only a Firefox of its own making."""

import json
import os
import re
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browsers import path_of
from tests.web.live import PATIENCE, until

# Firefox looks up no name and has no use for the network but our server, which it reaches by its address.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,",
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def firefox(folder):
    """A `Tab` in a new Firefox, whose profile is kept in `folder`. An error in any page's script fails the test."""
    folder.mkdir()
    (folder / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    command = [path_of("firefox"), "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    log = folder / "firefox.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | {"HOME": str(folder)})
    try:
        until(lambda: "listening on" in log.read_text() or process.poll() is not None)
        listening = re.search(r"listening on (ws://\S+)", log.read_text())
        assert listening, log.read_text()
        with connect(f"{listening[1]}/session", proxy=None, max_size=None, open_timeout=PATIENCE) as socket:
            tab = Tab(socket)
            yield tab
            assert tab.errors == [], "\n".join(tab.errors)
    finally:
        process.terminate()
        process.wait(PATIENCE)


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 800})

    def ask(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE))).get("id") != number:
            entry = reply["params"]
            if entry.get("type") == "javascript" and entry["level"] == "error":
                self.errors.append(f"{entry['text']} {entry.get('stackTrace', '')}")
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def travel(self, pages):
        """Back is -1, and Forward 1."""
        self.ask("browsingContext.traverseHistory", context=self.context, delta=pages)

    def value(self, expression):
        """The value of some JavaScript, by way of JSON."""
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        reply = self.ask("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def text(self, selector="body"):
        return self.value(f"document.querySelector({json.dumps(selector)})?.innerText") or ""

    def click(self, selector):
        """With the mouse, once the element is there and nothing covers it."""
        x, y = until(lambda: self.value(f"({_FREE_MIDDLE})({json.dumps(selector)})"))
        steps = [{"type": "pointerMove", "x": x, "y": y}, *({"type": f"pointer{way}", "button": 0} for way in _CLICK)]
        self.ask(
            "input.performActions", context=self.context, actions=[{"type": "pointer", "id": "mouse", "actions": steps}]
        )

    def pdf(self):
        return b64decode(self.ask("browsingContext.print", context=self.context)["data"])


_CLICK = ("Down", "Up")
_FREE_MIDDLE = """selector => {
  const element = document.querySelector(selector);
  if (!element) return;
  element.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = element.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(...middle)) && middle;
}"""
