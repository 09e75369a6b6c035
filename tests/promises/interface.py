"""What programs may rely on, as one fact to a line: Python names, commands with their options, and the HTTP API.

At a release, `python -m tests.promises.interface` writes them to `released.txt`.
"""

import inspect
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

import typer

import driftline
from driftline.cli import commands
from driftline.cli.app import app
from tests.web.live import Server

RELEASED = Path(__file__).with_name("released.txt")
# A fact that starts so is a demand on the caller. One may go, but none may be added to what was released.
NEEDS = "needs "


def facts(openapi):
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}")
    return {*_python(), *_command(typer.main.get_command(app), "driftline"), *_http(openapi)}


def _python():
    for name in driftline.__all__:
        yield from _member(getattr(driftline, name), f"python {name}")


def _member(thing, where):
    yield where
    if inspect.isfunction(thing):
        for place, one in enumerate(inspect.signature(thing).parameters.values()):
            yield f"{where} ({one.name})"
            if one.kind is one.POSITIONAL_OR_KEYWORD:
                yield f"{where} ({one.name}) at {place}"
            if one.default is one.empty:
                yield f"{NEEDS}{where} ({one.name})"
    elif inspect.isclass(thing) and not issubclass(thing, Exception):
        for name, member in vars(thing).items():
            if not name.startswith("_") or name == "__init__":
                yield from _member(member, f"{where}.{name}")


def _command(command, where):
    yield where
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        for name in [f"argument-{arguments.index(one)}"] if one in arguments else [*one.opts, *one.secondary_opts]:
            yield f"{where} {name}"
            if one not in arguments:
                yield f"{where} {name} is {'a flag' if one.is_flag else 'repeatable' if one.multiple else 'a value'}"
            if one.required:
                yield f"{NEEDS}{where} {name}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(inner, f"{where} {name}")


def _http(openapi):
    schemas = openapi["components"]["schemas"]

    # A schema's name is a class's, which no program sees: only its shape is a fact.
    def shape(schema, where, sent, inside=()):
        if name := schema.get("$ref", "").rpartition("/")[2]:
            if name not in inside:
                yield from shape(schemas[name], where, sent, (*inside, name))
            return
        for option in schema.get("anyOf", ()):
            yield from shape(option, where, sent, inside)
        properties = schema.get("properties", {})
        tag = next((key for key in ("kind", "do") if len(properties.get(key, {}).get("enum", ())) == 1), None)
        if tag:
            where += f"<{properties[tag]['enum'][0]}>"
        for value in schema.get("enum", ()):
            yield f"{where} = {value}"
        if "type" in schema:
            yield f"{where} : {schema['type']}"
        for key, inner in properties.items():
            yield f"{where}.{key}"
            yield from shape(inner, f"{where}.{key}", sent, inside)
            if sent and key in schema.get("required", ()):
                yield f"{NEEDS}{where} .{key}"
        for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", ())):
            if isinstance(inner, dict):
                yield from shape(inner, f"{where}[]", sent, inside)

    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            where = f"{method.upper()} {path}"
            yield f"{where} {operation['description']}"
            parts = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for part, described in parts.items():
                if part != "default" and described:
                    yield f"{where} {part}"
                    schema = described.get("content", {}).get("application/json", {}).get("schema", {})
                    yield from shape(schema, f"{where} {part}", part == "body")


def served_schema(folder):
    with Server(folder) as server:
        return server.http.get("/api/openapi.json").json()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        RELEASED.write_text("".join(f"{fact}\n" for fact in sorted(facts(served_schema(folder)))), encoding="utf-8")
