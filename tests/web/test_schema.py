"""The API, driven from its own schema: whatever is sent, the answer is never a 500."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

from tests.web.live import bearer

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def schema(server):
    return server.http.get("/api/openapi.json").json()


def inlined(part, schema, depth=0):
    """Without references, and in the older draft that hypothesis-jsonschema reads."""
    if isinstance(part, list):
        return [inlined(item, schema, depth) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return (
            inlined(schema["components"]["schemas"][part["$ref"].rpartition("/")[2]], schema, depth + 1)
            if depth < 8
            else {}
        )
    if "prefixItems" in part:
        part = part | {"items": part["prefixItems"]}
    if part.get("type") == "object" and "properties" in part:
        part = part | {"additionalProperties": False}
    return {
        key: inlined(value, schema, depth) for key, value in part.items() if key not in ("prefixItems", "discriminator")
    }


def body_of(operation, schema):
    return inlined(
        operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema"), schema
    )


def new_duel(server):
    return server.new_game(scenario="duel", seats={"A": "human", "B": "drifter"}, referee=True, seed=1)


def check(reply):
    assert reply.status_code < 500, (reply.request.url, reply.request.content, reply.text)
    assert reply.is_success or set(reply.json()["error"]) == {"code", "message"}
    return reply


def test_the_schema_has_the_fixed_routes_and_each_games_orders(schema):
    assert {f"/api/games/{{game_id}}/{name}" for name in ("view", "orders", "commands", "events")} < set(
        schema["paths"]
    )
    assert "'bid'" in str(body_of(schema["paths"]["/api/games/{game_id}/orders"]["post"], schema))


def test_no_route_fails_on_any_body_or_path(server, schema):
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            if "text/event-stream" not in str(operation["responses"]):
                drive(server, method, path, operation, body_of(operation, schema))


def drive(server, method, path, operation, body):
    seat = new_duel(server)["A"] if "{" in path else None
    token = seat.token if "seat's" in operation["description"] else server.host_token
    bodies = ANY_JSON | from_schema(body) if body else ANY_JSON

    @settings(max_examples=12 if body else 3)
    @given(st.none() if method == "get" else bodies, st.text("aZ0-é", min_size=1, max_size=9))
    def send(sent, word):
        filled = re.sub(r"\{.*?\}", word, path.replace("{game_id}", seat.game_id) if seat else path)
        check(server.http.request(method, filled, json=sent, headers=bearer(token)))

    send()


def test_no_order_or_command_in_the_schema_fails_in_a_running_battle(server, schema):
    def strategy(name, key):
        body = body_of(schema["paths"][f"/api/games/{{game_id}}/{name}"]["post"], schema)
        return from_schema(body["properties"][key])

    seats, sent, accepted = new_duel(server), count(), []

    @settings(max_examples=120)
    @given(strategy("orders", "order"), strategy("commands", "command"), st.sampled_from(["A", "referee"]))
    def send(order, command, commander):
        nonlocal seats
        a = seats["A"]
        if (prompt := a.prompt()) is None:
            seats = new_duel(server)
            return
        reply = check(a.request("POST", "orders", json={"prompt": prompt["id"], "order": order}))
        if not reply.is_success and next(sent) % 3 == 0:
            check(a.order(prompt["default"], prompt["id"]))
        accepted.append(check(seats[commander].command(command)).is_success)

    send()
    assert any(accepted) and not all(accepted)
