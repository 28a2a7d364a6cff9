"""An OpenAPI schema, cut down to what a client can rely on.

A shape is `[item]`, `{"field": shape}`, `"#Component"`, or the types or values allowed, as in `"integer|null"`.
A field that ends in `!` is required, and `*` stands for any key."""

from django.test import Client


def _shape(node):
    if "$ref" in node:
        return "#" + node["$ref"].rpartition("/")[2]
    if alternatives := node.get("allOf") or node.get("oneOf"):
        shapes = [_shape(each) for each in alternatives]
        return shapes[0] if len(shapes) == 1 else {f"or {place}": shape for place, shape in enumerate(shapes)}
    if node.get("type") == "array":
        return [_shape(node["items"])]
    if "properties" in node:
        required = node.get("required", ())
        return {name + "!" * (name in required): _shape(each) for name, each in node["properties"].items()}
    if isinstance(node.get("additionalProperties"), dict):
        return {"*": _shape(node["additionalProperties"])}
    allowed = [str(value) for value in node.get("enum", [node.get("type", "any")])]
    return "|".join(allowed + ["null"] * node.get("nullable", False))


def _content(message):
    return _shape(next(iter(message["content"].values()))["schema"]) if "content" in message else {}


def _call(operation):
    given = [each for each in operation.get("parameters", ()) if each["in"] != "path"]
    parts = {
        "query": " ".join(each["name"] + "!" * each.get("required", False) for each in given),
        "body": _content(operation.get("requestBody", {})),
        **{status: _content(answer) for status, answer in operation["responses"].items() if status < "300"},
    }
    return {name: part for name, part in parts.items() if part}


def outline():
    schema = Client().get("/api/v1/schema/", SERVER_NAME="localhost").json()
    calls = {}
    for path, methods in schema["paths"].items():
        steps = ["{}" if step.startswith("{") else step for step in path.removeprefix("/api/v1/").split("/")]
        calls["/".join(steps)] = {method.upper(): _call(operation) for method, operation in methods.items()}
    return calls | {f"#{name}": _shape(node) for name, node in schema["components"]["schemas"].items()}


class _Comparison:
    """A component may be renamed, since each side's are looked up in its own outline."""

    def __init__(self, then, now):
        self.then, self.now = then, now

    def shapes(self, old, new, where, sent, within=()):
        if isinstance(old, str) and old.startswith("#"):
            if old not in within:
                yield from self.shapes(self.then[old], new, where, sent, (*within, old))
        elif isinstance(new, str) and new.startswith("#"):
            yield from self.shapes(old, self.now[new], where, sent, within)
        elif (new if sent else old) in ("any", "object"):
            return
        elif type(old) is not type(new):
            yield f"{where} has another type"
        elif isinstance(old, list):
            yield from self.shapes(old[0], new[0], f"{where}[]", sent, within)
        elif isinstance(old, dict):
            yield from self.fields(old, new, where, sent, within)
        elif not set(old.split("|")) <= set(new.split("|")) and not (not sent and old == f"{new}|null"):
            yield f"{where} was {old}, and is {new}"
        elif not sent and new.endswith("|null") and not old.endswith("|null"):
            yield f"{where} can now be null"

    def fields(self, old, new, where, sent, within=()):
        plain = {name.removesuffix("!"): shape for name, shape in new.items()}
        for name, shape in old.items():
            if (field := name.removesuffix("!")) not in plain:
                yield f"{where}.{field} has gone"
            elif not sent and name != field and field in new:
                yield f"{where}.{field} can now be missing"
            else:
                yield from self.shapes(shape, plain[field], f"{where}.{field}", sent, within)
        if sent:
            yield from (f"{where}.{name[:-1]} is newly required" for name in new if name[-1] == "!" and name not in old)

    def calls(self, old, new, where):
        queries = (dict.fromkeys(call.get("query", "").split(), "any") for call in (old, new))
        yield from self.fields(*queries, f"{where} query", True)
        yield from self.shapes(old.get("body", {}), new.get("body", {}), f"{where} body", True)
        for status in filter(str.isdigit, old):
            if status in new:
                yield from self.shapes(old[status], new[status], f"{where} answer", False)
            else:
                yield f"{where} no longer answers {status}"


def broken(then, now):
    """A sentence for each thing that a client of the old schema could no longer rely on."""
    comparison, faults = _Comparison(then, now), []
    for path in (path for path in then if not path.startswith("#")):
        for method, call in then[path].items():
            if method in now.get(path, {}):
                faults += comparison.calls(call, now[path][method], f"{method} {path}")
            else:
                faults.append(f"{method} {path} has gone")
    return faults
