"""Each pinned client in its own home, with an empty environment, a dummy key and no downloads."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sysconfig
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from agentteam.clients.codex_server import our_hooks
from tests.support.npm import npm_program
from tests.support.other_clients.model import LEAD, ROLE, scripted_model

PATIENCE = 300  # Seconds. Only a hang should reach this, however busy the machine is.
# Copilot and OpenCode give `apply_patch` to a model of this family, and other tools to the rest.
PATCHING_MODEL = "gpt-5.4"


class Output(NamedTuple):
    code: int
    out: str
    err: str


@contextmanager
def started(client, root, folder):
    """`client` is a class below, `root` the repository, and `folder` a new one for the rest."""
    program = npm_program(*client.package)
    with scripted_model() as model, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Held but not listening, so nobody else can answer there.
        yield client(program, root, folder, model, f"http://127.0.0.1:{closed.getsockname()[1]}")


class _Client:
    # A subclass sets `package` to its npm name, its version and its program.
    def __init__(self, program, root, folder, model, nowhere):
        self.program, self.root, self.folder, self.model = program, root, folder, model
        self.home, programs, scratch = folder / "home", folder / "bin", folder / "tmp"
        for made in (self.home, programs, scratch):
            made.mkdir(parents=True)
        for name in ("node", "git"):
            (programs / name).symlink_to(shutil.which(name))
        self.name = self.package[2]
        self.roles_started = 0
        (programs / self.name).symlink_to(program)
        (programs / "agentteam").symlink_to(f"{sysconfig.get_path('scripts')}/agentteam")
        proxies = {
            "HTTP_PROXY": nowhere,
            "HTTPS_PROXY": nowhere,
            "ALL_PROXY": nowhere,
            "NO_PROXY": "127.0.0.1",
        }
        self.environment = {
            "PATH": f"{programs}{os.pathsep}{os.defpath}",
            "HOME": str(self.home),
            "TMPDIR": str(scratch),
            "LANG": "C.UTF-8",
            **proxies,
            **{name.lower(): value for name, value in proxies.items()},
            "npm_config_registry": nowhere,
            "npm_config_offline": "true",
        }
        self.environment |= self.set_up()

    def save(self, path, text):
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(text)

    def agentteam(self, *arguments):
        """Run agentteam where the client would run, so that it finds this client and home."""
        return self.run(*arguments, check=False, program=self.folder / "bin/agentteam")

    def run(self, *arguments, check=True, program=None):
        # Into files: a client that exits may cut a pipe short, and a process that it leaves
        # may hold one open.
        out, err = self.folder / "out", self.folder / "err"
        with out.open("wb") as stdout, err.open("wb") as stderr:
            streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
            command = [program or self.program, *arguments]
            process = subprocess.Popen(
                command, cwd=self.root, env=self.environment, start_new_session=True, **streams
            )
        try:
            process.wait(PATIENCE)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        done = Output(process.returncode, out.read_text(), err.read_text())
        assert done.code == 0 or not check, done.err + done.out
        return done


class Codex(_Client):
    package = ("@openai/codex", "0.177.3", "codex")

    def set_up(self):
        settings = (
            "check_for_update_on_startup = false\n"
            "analytics.enabled = false\nfeedback.enabled = false\n"
            # Or its sandbox leaves empty `.git` and `.codex` folders in /tmp.
            "sandbox_workspace_write.exclude_slash_tmp = true\n"
            'features.plugins = false\nmodel_provider = "scripted"\n'
            '[model_providers.scripted]\nname = "scripted"\nwire_api = "responses"\n'
            f'base_url = "{self.model.url}/v1"\n'
            f'[projects.{json.dumps(str(self.root))}]\ntrust_level = "trusted"\n'
        )
        self.save(".codex/config.toml", settings)
        return {}

    def trust_the_team(self):
        """Store what /hooks would."""
        with (self.home / ".codex/config.toml").open("a") as config:
            for hook in our_hooks(str(self.program), self.root, self.environment):
                config.write(f"[hooks.state.{json.dumps(hook['key'])}]\n")
                config.write(f"trusted_hash = {json.dumps(hook['currentHash'])}\n")

    # Steps for a script. The default model calls these two tools from inside JavaScript.

    def shell(self, command):
        arguments = json.dumps({"cmd": command, "login": False})
        return "exec", f"text(await tools.exec_command({arguments}))"

    def patch(self, text):
        return "exec", f"text(await tools.apply_patch({json.dumps(text)}))"

    def start(self, role, prompt):
        self.roles_started += 1
        name = f"{role}_{self.roles_started}"
        arguments = {"agent_type": role, "task_name": name, "fork_turns": "none", "message": prompt}
        return [
            ("collaboration.spawn_agent", arguments),
            ("collaboration.wait_agent", {"timeout_ms": PATIENCE * 1000}),
        ]

    def prompt(self):
        """What the model would be sent, which lists the roles and skills."""
        return self.run("debug", "prompt-input", "hi").out


class OpenCode(_Client):
    package = ("opencode-ai", "1.19.5", "opencode")

    def set_up(self):
        options = {"baseURL": f"{self.model.url}/v1", "apiKey": "dummy"}
        models = {"model": {}, PATCHING_MODEL: {}}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": models}
        settings = {
            "provider": {"scripted": provider},
            "model": "scripted/model",
            "share": "disabled",
        }
        settings |= {"enabled_providers": ["scripted"], "snapshot": False}
        turned_off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        return {"OPENCODE_CONFIG_CONTENT": json.dumps(settings), "OPENCODE_PURE": "1"} | {
            f"OPENCODE_DISABLE_{feature}": "1" for feature in turned_off
        }

    def trust_the_team(self):
        """Let it load plugins, with a model to which it gives `apply_patch`."""
        del self.environment["OPENCODE_PURE"]
        settings = json.loads(self.environment["OPENCODE_CONFIG_CONTENT"])
        settings["model"] = f"scripted/{PATCHING_MODEL}"
        self.environment["OPENCODE_CONFIG_CONTENT"] = json.dumps(settings)

    def shell(self, command):
        return "bash", {"command": command}

    def patch(self, text):
        return "apply_patch", {"patchText": text}

    def start(self, role, prompt):
        return [("task", {"subagent_type": role, "description": role, "prompt": prompt})]

    def delegate(self, role, *flags):
        self.model.expect("task", subagent_type=role, description=role, prompt=ROLE)
        self.run("run", *flags, LEAD)
        return self.model.lead, self.model.role


class Gemini(_Client):
    package = ("@google/gemini-cli", "0.72.0", "gemini")

    def set_up(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "tools": {"useRipgrep": False},
        }
        self.save(".gemini/settings.json", json.dumps(settings))
        approved = {
            file.stem: sha256(file.read_bytes()).hexdigest()
            for file in self.root.glob(".gemini/agents/*")
        }
        self.save(".gemini/acknowledgments/agents.json", json.dumps({str(self.root): approved}))
        return {
            "GEMINI_API_KEY": "dummy",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }

    def delegate(self, role):
        """In the mode that withholds no tool, so that only the role's file limits it."""
        self.model.expect("invoke_agent", agent_name=role, prompt=ROLE)
        self.run("--approval-mode", "yolo", "--model", "scripted", "--prompt", LEAD)
        return self.model.lead, self.model.role


class Copilot(_Client):
    package = ("@github/copilot", "1.0.102", "copilot")

    def set_up(self):
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_PROVIDER_API_KEY": "dummy",
            "COPILOT_MODEL": "scripted",
        }

    def trust_the_team(self, model=PATCHING_MODEL):
        self.save(".copilot/config.json", json.dumps({"trustedFolders": [str(self.root)]}))
        self.environment["COPILOT_MODEL"] = model
        if model == PATCHING_MODEL:
            self.environment["COPILOT_PROVIDER_WIRE_API"] = "responses"

    def shell(self, command):
        return "bash", {"command": command, "description": "Run it."}

    def patch(self, text):
        return "apply_patch", text

    def start(self, role, prompt):
        arguments = {"agent_type": role, "name": role, "description": role, "prompt": prompt}
        return [("task", arguments | {"mode": "sync"})]

    def delegate(self, role, *flags):
        self.model.expect(
            "task", agent_type=role, name=role, description=role, prompt=ROLE, mode="sync"
        )
        self.run("--allow-all-tools", *flags, "--prompt", LEAD)
        return self.model.lead, self.model.role
