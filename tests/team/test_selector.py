import pytest

from agentteam.pipeline import inspect


def reasons(root, *, selected):
    return {
        choice.role.name: choice.reason
        for choice in inspect(str(root)).choices
        if choice.selected == selected
    }


def library(triggers):
    return {
        ".agentteam/roles.yaml": (
            f"roles: [{{name: x, description: d, prompt_body: p, triggers_on: [{triggers}]}}]"
        )
    }


@pytest.mark.parametrize(
    ("trigger", "selected", "reason"),
    [
        ("'*.tf'", True, "infra/a.tf matches *.tf"),
        ("/readme.md", True, "README.md matches /readme.md"),
        ("'*.rs', infra/", True, "infra/a.tf matches infra/"),
        ("'*.go'", False, "no *.go"),
        ("{path: '*.tf', at_least: 2}", True, "2 files match *.tf"),
        ("{path: '*.tf', at_least: 3}", False, "no 3 files that match *.tf"),
        ("{path: /README.md, lines_over: 2}", True, "README.md has over 2 lines"),
        ("{path: /README.md, lines_over: 3}", False, "no README.md over 3 lines"),
        ("{fact: ci, value: gitlab-ci}", True, ".gitlab-ci.yml shows gitlab-ci"),
        ("{fact: ci, value: jenkins}, {fact: changelog}", False, "no jenkins or changelog"),
    ],
)
def test_each_trigger_gives_its_reason(make_folder, trigger, selected, reason):
    files = {"infra/a.tf": "", "infra/b.tf": "", "examples/main.go": "", "README.md": "a\nb\nc\n"}
    root = make_folder(files | {".gitlab-ci.yml": "job: {script: [ls]}"} | library(trigger))
    assert reasons(root, selected=selected)["x"] == reason


def test_a_large_library_gives_a_small_repository_only_its_matches(make_folder):
    roles = [
        f"  - {{name: r{n}, description: d, prompt_body: p, triggers_on: ['*.x{n}']}}"
        for n in range(60)
    ]
    root = make_folder({".agentteam/roles.yaml": "\n".join(["roles:", *roles]), "a.x7": ""})
    assert list(reasons(root, selected=True)) == ["coder", "reviewer", "auditor", "r7"]


def test_backend_and_frontend_come_only_where_both_exist(make_folder):
    backend = {
        ".agentteam/config.toml": 'workflows = ["sliced"]',
        "backend/go.mod": "module a",
        "backend/a.go": "",
    }
    frontend = {
        "frontend/package.json": '{"dependencies": {"react": "1"}}',
        "frontend/src/a.tsx": "",
    }
    assert (
        reasons(make_folder(backend), selected=False)["backend"]
        == "no separate backend and frontend"
    )
    assert {"backend", "frontend", "planner", "critic"} <= set(
        reasons(make_folder(backend | frontend), selected=True)
    )
