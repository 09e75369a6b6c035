"""What a change on the shipyard's page costs the server, beside a duel's move page."""

import argparse
import json
import tempfile

import httpx

from benchmarks.server import HOST_TOKEN, running

ROUNDS, REQUESTS = 10, 30
TARGET_RATIO = 1


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def at_a_move(http):
    """The path and headers of a new duel's page, at its first move."""
    body = {"scenario": "duel", "seats": {"A": "human", "B": "human"}, "seed": 1}
    game = http.post("/api/games", json=body, headers=bearer(HOST_TOKEN)).json()
    path, seats = f"/api/games/{game['id']}", [bearer(seat["token"]) for seat in game["seats"].values()]
    while True:
        for seat in seats:
            if prompt := http.get(f"{path}/view", headers=seat).json()["prompt"]:
                if prompt["kind"] == "move":
                    return f"{path}/page", seat
                http.post(f"{path}/orders", json={"prompt": prompt["id"], "order": prompt["default"]}, headers=seat)


def measure():
    with tempfile.TemporaryDirectory() as data, running(data) as (port, server):
        http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        page, seat = at_a_move(http)
        design = http.get("/api/yard/design?ship=patrol-cruiser").json()["design"]
        requests = {
            "move": lambda _: http.get(page, headers=seat),
            "change": lambda count: http.post("/api/yard/drawing", json={"design": design | {"tons": 400 + count}}),
        }
        seconds = dict.fromkeys(requests, 0.0)
        for request in requests.values():
            request(0)
        for first in range(0, ROUNDS * REQUESTS, REQUESTS):
            for name, request in requests.items():
                began = sum(server.cpu_times()[:2])
                for count in range(first, first + REQUESTS):
                    request(count).raise_for_status()
                seconds[name] += sum(server.cpu_times()[:2]) - began
    return (1000 * seconds[name] / (ROUNDS * REQUESTS) for name in ("change", "move"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one JSON object")
    as_json, (change, move) = parser.parse_args().json, measure()
    print(f"A change: {change:.1f} ms of the server's processor time. A move page: {move:.1f} ms")
    print(f"Ratio: {change / move:.2f} (target: {TARGET_RATIO} or less)")
    if as_json:
        print(json.dumps({"ratio": change / move, "ms": change, "baseline_ms": move}))


if __name__ == "__main__":
    main()
