"""Play a seat over HTTP, in any language's way: python examples/seat_client.py SEAT_LINK"""

import json
import sys
import time
from urllib.request import Request, urlopen

page, token = sys.argv[1].split("#")
game = page.replace("/play/", "/api/games/")


def call(route: str, body: object = None) -> dict:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with urlopen(Request(f"{game}/{route}", body and json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)


while not (view := call("view"))["over"]:
    if prompt := view["prompt"]:
        order = {"kind": "attack", "attacks": prompt["options"]} if prompt["kind"] == "attack" else prompt["default"]
        call("orders", {"prompt": prompt["id"], "order": order})
    else:
        time.sleep(0.05)
print(view["result"]["reason"])
