"""Every kind of fact: what it means, and which roles are told of it in which words.

To add a kind, add one `FactKind` to the module that it fits. Within one cost, a prompt has its
lines in the order of these tables.
"""

from agentteam.probing.kinds import (
    conventions,
    duties,
    extras,
    needs,
    places,
    surroundings,
    tooling,
)

_ALL = (
    *tooling.KINDS,
    *needs.KINDS,
    *extras.KINDS,
    *places.KINDS,
    *duties.KINDS,
    *conventions.KINDS,
    *surroundings.KINDS,
)
KIND_BY_NAME = {kind.name: kind for kind in _ALL}
