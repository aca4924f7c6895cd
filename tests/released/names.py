"""Every public name with its arguments. `python -m tests.released.names` prints them as JSON."""

import ast
import importlib
import inspect
import json
import pkgutil

PACKAGES = ("games", "drivers", "firmware_host")


def arguments(thing):
    """As written in a signature, with "=" for a default and without annotations."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    stars = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "*,"}
    return " ".join(
        stars.get(p.kind.name, "") + p.name + "=" * (p.default is not p.empty) for p in parameters
    )


def defined_in(module):
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            nodes = ast.walk(statement)
            yield from (n.id for n in nodes if type(getattr(n, "ctx", 0)) is ast.Store and _top(n))
    yield from getattr(module, "__all__", ())


def _top(node):
    return isinstance(node, ast.Name) and node.id[0].isupper()


def public_names():
    for package in map(importlib.import_module, PACKAGES):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module = importlib.import_module(found.name)
            for name in (name for name in defined_in(module) if not name.startswith("_")):
                yield from _described(f"{found.name}:{name}", getattr(module, name))


def _described(path, thing):
    is_ours = getattr(thing, "__module__", "").startswith(PACKAGES)
    yield path, arguments(thing) if is_ours and inspect.isroutine(thing) else None
    if is_ours and inspect.isclass(thing):
        yield path, arguments(thing)
        for name in (name for name in vars(thing) if not name.startswith("_")):
            member = getattr(thing, name)
            yield f"{path}.{name}", arguments(member) if inspect.isroutine(member) else None


if __name__ == "__main__":
    print(json.dumps(dict(public_names()), indent=0, sort_keys=True))
