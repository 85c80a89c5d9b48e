"""Loads a JSON file into Model Explorer's own graph classes, and prints each node's group.

check_model_explorer.py PACKAGE_FOLDER FILE.json
"""

import dataclasses
import json
import sys
import types
import typing
from pathlib import Path

# Importing the package itself would need its web server.
sys.path.append(sys.argv[1])
import graph_builder


def build(kind, value):
    """Fails on a key that the class lacks, a required one left out, or a value of another type."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return build(arguments[0], value)
    assert isinstance(value, dict if dataclasses.is_dataclass(kind) else origin or kind), value
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        return kind(**{key: build(hints[key], item) for key, item in value.items()})
    if origin is list:
        return [build(arguments[0], item) for item in value]
    if origin is dict:
        return {key: build(arguments[1], item) for key, item in value.items()}
    return value


(graph,) = build(graph_builder.GraphCollection, json.loads(Path(sys.argv[2]).read_text())).graphs
nodes = {node.id: node for node in graph.nodes}
assert len(nodes) == len(graph.nodes)
assert set(graph.groupNodeAttributes) == {node.namespace for node in graph.nodes} - {""}
for node in graph.nodes:
    sources = [nodes[edge.sourceNodeId].label for edge in node.incomingEdges]
    reasons = [fact.value for fact in node.attrs if fact.key.startswith("not on")]
    print(f"{node.label} [{node.namespace}] <- {', '.join(sources)}", *reasons, sep="; ")
