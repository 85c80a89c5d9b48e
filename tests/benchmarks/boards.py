"""Deploying over ssh, to a real sshd on loopback. docs/figures.md gives the method."""

import socket
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from figures import Figure, duration
from workspace import HERE, BenchmarkError, Words, Workspace, run

MOBILENET = "mobilenet_v2"
START_SSHD = HERE.parent / "device_connectors" / "ssh" / "start_sshd.sh"


@contextmanager
def board(space: Workspace) -> Iterator[Words]:
    """A new board, saved as "board" in a configuration that the yielded command prefix selects."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([START_SSHD, folder, str(port)], stderr=subprocess.PIPE) as server,
    ):
        try:
            if not server.stderr or b"listening" not in server.stderr.readline():
                raise BenchmarkError("sshd did not start")
            prefix = ["env", f"XDG_CONFIG_HOME={folder}"]
            ssh_config = Path(folder) / "config"
            add = ["devices", "add", "board", "ssh://board", "--ssh-config", str(ssh_config)]
            run(*prefix, space.cli, *add)
            yield prefix
        finally:
            server.kill()


def ssh_resend(space: Workspace) -> Iterator[Figure]:
    """MobileNetV2 over ssh: what a second call sends after one node moved to the CPU"""
    for int8 in (True, False):
        with board(space) as prefix:
            call = [*prefix, space.cli, "evaluate", space.model(MOBILENET), "--device", "board"]
            call += [
                *space.recipe_flags(MOBILENET, int8),
                "--data",
                space.data(MOBILENET),
                "--json",
            ]
            first = run(*call).json()["board"]
            second = run(*call, "--keep-on-cpu", "conv2d_5").json()
        sent, size = second["board"]["program_bytes_sent"], second["program_bytes"]
        kind = "int8" if int8 else "float"
        basis = f"{sent:,} of {size:,} bytes"
        yield Figure(f"{kind}: share of the program", 100 * sent / size, "%", basis, must=5)
        basis = f"the first call sent {first['data_bytes_sent']:,}"
        yield Figure(f"{kind}: data", second["board"]["data_bytes_sent"], "B", basis, must=0)


def ssh_click(space: Workspace) -> Iterator[Figure]:
    """ResNet-8 over ssh: from a click on Deploy to the chart, over 1.3 x inference + 0.2 s"""
    name, data = space.labelled()
    for int8 in (True, False):
        with board(space) as prefix:
            window = [*prefix, "xvfb-run", "-a", space.cli.parent / "time_deploy"]
            flags = [*space.recipe_flags(name, int8), "--data", data, "--device", "board"]
            lines = run(*window, space.model(name), *flags).output.splitlines()
        clicks = [[float(word) for word in line.split()] for line in lines]
        bare = [samples * milliseconds / 1e3 for _, samples, milliseconds in clicks]
        allowed = 1.3 * median(bare) + 0.2
        first, *later = (seconds for seconds, _, _ in clicks)
        kind = "int8" if int8 else "float"
        basis = f"click {duration(later)}; bare inference {duration(bare)}"
        yield Figure(f"{kind}: later clicks", median(later) / allowed, "", basis, must=1)
        basis = f"{duration([first])}, with program and data still to send"
        yield Figure(f"{kind}: first click", first / allowed, "", basis, must=1)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [ssh_resend, ssh_click]
