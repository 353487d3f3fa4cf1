"""Whether a project is a backend or a frontend."""

import re

from agentteam.probing.projects.components import component_at, product_components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, per_repo

# The words in a folder's name, and the dependencies, that tell a backend from a frontend.
_SIDE_NAMES = {
    "backend": {"backend", "back", "server", "api"},
    "frontend": {"frontend", "front", "client", "web", "webapp", "ui"},
}
_SIDE_PACKAGES = {
    "frontend": (
        {"react-dom", "react-native", "vue", "svelte", "@angular/core", "solid-js", "preact"}
        | {"next", "nuxt", "astro", "expo", "lit", "flutter"}
    ),
    "backend": (
        {"express", "fastify", "koa", "hono", "@nestjs/core", "@hapi/hapi", "elysia"}
        | {"django", "fastapi", "flask", "litestar", "rails", "sinatra", "phoenix"}
        | {"laravel/framework", "symfony/framework-bundle", "spring-boot-starter-web"}
        | {"axum", "actix-web", "github.com/gin-gonic/gin", "microsoft.net.sdk.web"}
    ),
}


def side_of(repo: Repo, folder: str, known_as: str = "") -> str:
    """`backend`, `frontend`, or nothing for a component that is neither or both.

    A root has no name of its own, so a related repository goes by the path that it is `known_as`.
    """
    by_packages = _sides_by_packages(repo, folder)
    by_name = _sides_by_name(known_as or folder)
    if len(by_packages) == 1 and name_of(folder).lower() not in _SIDE_NAMES:
        return by_packages[0]
    # A name alone is not enough: a build system has a `backend`, and a Go `client` is a library.
    if by_name == ["backend"] and ("backend" in by_packages or _has_frontend(repo)):
        return "backend"
    if by_name == ["frontend"]:
        component = component_at(repo, folder)
        is_javascript = component is not None and component.ecosystem in ("node", "deno")
        if "frontend" in by_packages or is_javascript:
            return "frontend"
    return ""


def _sides_by_packages(repo: Repo, folder: str) -> list[str]:
    component = component_at(repo, folder)
    if component is None:
        return []
    packages = dependencies(repo, component.manifest)
    return [side for side, names in _SIDE_PACKAGES.items() if names & packages]


def _sides_by_name(folder: str) -> list[str]:
    words = re.split(r"[-_.]", name_of(folder).lower())
    return [side for side, names in _SIDE_NAMES.items() if names.intersection(words)]


@per_repo
def _has_frontend(repo: Repo) -> bool:
    for component in product_components(repo):
        sides = _sides_by_name(component.folder) + _sides_by_packages(repo, component.folder)
        if "frontend" in sides:
            return True
    return False
