"""A campaign at a running server."""

import uuid

from tests.campaign.play import ANA, BEN, SECTOR
from tests.web.live import Seat, bearer


class Role:
    def __init__(self, server, campaign_id, token, url):
        self.server, self.id, self.token, self.url = server, campaign_id, token, url

    def request(self, method, path="", **options):
        address = f"/api/campaigns/{self.id}/{path}".rstrip("/")
        return self.server.http.request(method, address, headers=bearer(self.token), **options)

    def get(self, path=""):
        return self.request("GET", path).raise_for_status()

    def send(self, kind, id=None, seen="", **fields):
        body = {"id": id or uuid.uuid4().hex, "action": {"kind": kind, **fields}} | ({"seen": seen} if seen else {})
        return self.request("POST", "actions", json=body)

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply.is_success, reply.text
        return reply.json()

    def party(self):
        return self.get().json()["party"]

    def seen(self):
        return self.get().json()["seen"]

    def find(self, name):
        whole = self.get().json()
        halves = [whole[half] for half in ("party", "screen") if half in whole]
        things = (thing for half in halves for kind in ("characters", "ships") for thing in half[kind].values())
        return next(thing for thing in things if thing["name"] == name)

    def seat(self):
        """Its seat in the scene that is being played."""
        return Seat(self.server, self.party()["scene"]["game"], self.token, "")


def roles_of(server, made):
    return [Role(server, made["id"], **made["seats"][role]) for role in ("referee", ANA, BEN)]


def new_table(server, system="micro"):
    """The referee, Ana and Ben. The party is at Mertactor, and Ana plays Imre."""
    body = {"title": "Twin", "system": system, "players": ["Ana", "Ben"], "ship": "Kestrel"}
    referee, ana, ben = roles_of(server, server.as_host("POST", "/api/campaigns", json=body).raise_for_status().json())
    referee.request("POST", "worlds?start=Mertactor", content=SECTOR.read_bytes()).raise_for_status()
    ana.do("add-character", values={"name": "Imre", **({"upp": "777777"} if system == "classic" else {})})
    return referee, ana, ben


def override(referee, target, key, value):
    referee.seat().command({"kind": "override", "target": target, "key": key, "value": value}).raise_for_status()
