"""A workspace of its own that uses a copy of the SDK's rules, and a remote cache for it."""

import contextlib
import json
import shutil
import socket
import subprocess
import time
from pathlib import Path

SDK = Path(__file__).absolute().parent.parent.parent
_NOT_SOURCES = shutil.ignore_patterns(
    ".*", "__pycache__", "bazel-*", "build", "generated", "native"
)

WORKSPACE = """
local_repository(name = "asc_sdk", path = "../sdk")

load("@asc_sdk//bazel:repositories.bzl", "asc_cann", "asc_workspace")
{cann}
register_toolchains("//model:installed")

asc_workspace()
"""
# Building the model is minutes of work, which the SDK's own targets cover.
_MODEL = """
load("@asc_sdk//bazel:defs.bzl", "asc_model_toolchain")

asc_model_toolchain(name = "tools", library = "libasc_model.so", model = glob(["include/**"]))

toolchain(
    name = "installed",
    target_settings = ["@asc_sdk//bazel:is_model"],
    toolchain = ":tools",
    toolchain_type = "@asc_sdk//bazel:toolchain_type",
)
"""
_BUILD = """
load("@asc_sdk//bazel:defs.bzl", "asc_kernel", "asc_library")

asc_kernel(
    name = "add",
    src = "add.py",
    kernel = "add_kernel",
    constants = {"tile": "256"},
    signature = {"x": "*float16", "y": "*float16", "z": "*float16"},
)

asc_library(name = "header", hdrs = ["bazel/tests/scale.h"], defines = ["FACTOR=2.0f"])

asc_kernel(name = "scale", src = "scale.asc", deps = [":header"])

asc_library(name = "host", srcs = ["launch_by_chevrons.asc"], deps = [":header"])
"""
_NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off; log_not_found off;
    client_body_temp_path body; proxy_temp_path unused; fastcgi_temp_path unused;
    uwsgi_temp_path unused; scgi_temp_path unused;
    server {{
        listen 127.0.0.1:{port};
        root cache; dav_methods PUT; create_full_put_path on; client_max_body_size 0;
    }}
}}
"""


class Consumer:
    def __init__(self, folder):
        self.root = folder / "consumer"
        self._startup = [SDK / "bazelw", "--nohome_rc", f"--output_base={folder / 'output'}"]
        shutil.copytree(SDK, folder / "sdk", ignore=_NOT_SOURCES)
        model = SDK / "runtime/asc_runtime/native"
        shutil.copytree(model / "include", self.root / "model/include")
        (self.root / "bazel/tests").mkdir(parents=True)
        shutil.copy(model / "libasc_model.so", self.root / "model")
        shutil.copy(SDK / "bazel/tests/scale.h", self.root / "bazel/tests")
        for name in (
            "kernels/add.py",
            "bazel/tests/scale.asc",
            "bazel/tests/launch_by_chevrons.asc",
        ):
            shutil.copy(SDK / name, self.root)
        flags = (SDK / ".bazelrc").read_text().replace("=//bazel:", "=@asc_sdk//bazel:")
        # A sandbox has a /tmp of its own, and the stand-in for CANN may be in the real one.
        self.write(".bazelrc", f"{flags}build --sandbox_add_mount_pair=/tmp\n")
        self.write("WORKSPACE", WORKSPACE.format(cann=""))
        self.write("model/BUILD", _MODEL)
        self.write("BUILD", _BUILD)

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def bazel(self, *arguments):
        command = [*self._startup, *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)

    def build(self, *arguments):
        """The mnemonic and the target of each action that has run, and was not found in a cache."""
        log = self.root.parent / "actions.json"
        result = self.bazel("build", f"--execution_log_json_file={log}", *arguments)
        assert result.returncode == 0, result.stderr
        text, actions = log.read_text(), []
        while text := text.lstrip():
            action, end = json.JSONDecoder().raw_decode(text)
            text = text[end:]
            if not action.get("cacheHit"):
                actions.append((action["mnemonic"], action["targetLabel"].lstrip("@")))
        return sorted(actions)

    def outputs(self):
        files = (self.root / "bazel-bin").iterdir()
        # What only another action reads is not fetched from a cache.
        wanted = (each for each in files if each.is_file() and each.suffix != ".signature")
        return {each.name: each.read_bytes() for each in wanted}


@contextlib.contextmanager
def http_cache(folder):
    """The URL of an nginx on loopback that keeps what it is sent."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(_NGINX.format(port=port))
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while not (folder / "nginx.pid").exists():  # It writes this once it listens.
                assert server.poll() is None
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
