"""Describes what a program can rely on, in the same words for a release and for today's code."""

import click
import msgspec


def flags(command, name="tablepop"):
    """Each command's options and arguments."""
    found = {name: {_spelling(p): _takes(p, command) for p in command.params}}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for sub in command.list_commands(context):
            found |= flags(command.get_command(context, sub), f"{name} {sub}")
    return found


def _spelling(parameter):
    if isinstance(parameter, click.Option):
        return "/".join(parameter.opts + parameter.secondary_opts)
    return parameter.human_readable_name


def _takes(parameter, command):
    kind, arguments = parameter.type, [p for p in command.params if isinstance(p, click.Argument)]
    return {
        "place": arguments.index(parameter) if parameter in arguments else None,
        "required": parameter.required,
        "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "choices": sorted(getattr(kind, "choices", ())),
        "range": [getattr(kind, "min", None), getattr(kind, "max", None)],
    }


def leaves(value, path=""):
    """Nested tables as one, by dotted key."""
    if not isinstance(value, dict):
        return {path: value}
    pairs = (leaves(inner, f"{path}.{key}".lstrip(".")) for key, inner in value.items())
    return {key: leaf for pair in pairs for key, leaf in pair.items()}


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def shape(value, path=""):
    """Every key of a message, with the JSON type that it held. Nulls say nothing of a type."""
    if isinstance(value, dict):
        named = (("*" if key.isdigit() else key, inner) for key, inner in value.items())
        return {f"{path}: object"}.union(*(shape(inner, f"{path}.{key}") for key, inner in named))
    if isinstance(value, list):
        return {f"{path}: array"}.union(*(shape(inner, f"{path}[]") for inner in value))
    kinds = {bool: "boolean", int: "number", float: "number", str: "string"}
    return set() if value is None else {f"{path}: {kinds[type(value)]}"}
