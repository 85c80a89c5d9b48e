"""Makes the archive, the .deb and the wheel: package.py BUILD PORTABLE TOSA_TOOLS FOLDER."""

import fnmatch
import gzip
import json
import os
import re
import shutil
import sys
from pathlib import Path

import libraries
import licences
import make_wheel
import manuals
from files import copy, link, put, run, search_in

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# Of the Python environment.
UNUSED = (
    "conda-meta",
    "include",
    "compiler_compat",
    "x86_64-conda-linux-gnu",
    "etc",
    "sbin",
    "share",
    ".receipt",
    "*.a",
    "lib/cmake",
    "lib/pkgconfig",
    "lib/python3.*/site-packages/torch/include",
    "lib/python3.*/site-packages/torch/share",
)


def copy_python(environment: Path, to: Path) -> None:
    def unused(folder: str, names: list[str]) -> list[str]:
        def goes(name: str) -> bool:
            path = str(Path(folder, name).relative_to(environment))
            # Its scripts name the interpreter by the place where it was installed.
            is_script = path.startswith("bin/") and not re.fullmatch(
                r"python[\d.]*|torch_shm.*", name
            )
            return is_script or any(fnmatch.fnmatchcase(path, pattern) for pattern in UNUSED)

        return list(filter(goes, names))

    shutil.copytree(environment, to, symlinks=True, ignore=unused)
    for path in to.rglob("*"):
        if path.is_symlink() and not path.exists():
            path.unlink()


def stage_programs(build: Path, prefix: Path, tosa: Path) -> None:
    built, own = build / "lib/lowerdeck", prefix / "lib/lowerdeck"
    copy_python((built / "python").resolve(), own / "python")
    for runtime in (built / "cxx").iterdir():
        link(own / "cxx" / runtime.name, f"../python/lib/{runtime.name}")
    link(own / "cxx/libatomic.so.1", "../python/lib/libatomic.so.1")  # for Qualcomm's libraries
    runtime = own / "executorch/lib"
    wanted = [
        *(built / "boards/x86_64").glob("*.so"),
        built / "executorch/lib/libexecutorch_backend_qnn.so",
    ]
    for library in (*wanted, *tosa.with_suffix(".libs").iterdir()):
        copy(library, runtime / library.name)
    copy(built / "executorch/backends/qualcomm/python", own / "executorch/backends/qualcomm/python")

    for name in ("lowerdeck", "lowerdeck-cli", "lowerdeck-runner"):
        copy(build / "bin" / name, prefix / "bin" / name)
    for name in ("lowerdeck", "lowerdeck-cli"):
        search_in(prefix / "bin" / name, own / "cxx", own / "libraries", own / "python/lib")
    search_in(prefix / "bin/lowerdeck-runner", runtime, own / "cxx")
    for plugin in built.glob("*.so"):
        copy(plugin, own / plugin.name)
        search_in(own / plugin.name, runtime, own / "cxx")
    copy(built / "run-partition", own / "run-partition")
    search_in(own / "run-partition", own / "cxx")
    copy(built / "boards", own / "boards")
    copy(prefix / "bin/lowerdeck-runner", own / "boards/x86_64/lowerdeck-runner")
    for archive in built.glob("*.a"):
        copy(archive, own / archive.name)
    for folder in ("lib/cmake", "include", "share"):
        copy(build / folder, prefix / folder)


def stage_documents(prefix: Path, version: str) -> None:
    share = prefix / "share"
    copy(HERE / "lowerdeck.desktop", share / "applications/lowerdeck.desktop")
    copy(HERE / "lowerdeck.svg", share / "icons/hicolor/scalable/apps/lowerdeck.svg")
    copy(HERE / "mime.xml", share / "mime/packages/lowerdeck.xml")
    copy(HERE / "metainfo.xml", share / "metainfo/app.lowerdeck.Lowerdeck.metainfo.xml")
    listed = json.loads(run(prefix / "bin/lowerdeck-cli", "list-targets", "--json"))
    targets = [target["name"] for target in listed["targets"]]
    for name in ("lowerdeck", "lowerdeck-cli"):
        helps = manuals.helps_of(prefix / "bin" / name)
        page = manuals.man_page(helps, version).encode()
        put(share / f"man/man1/{name}.1.gz", gzip.compress(page, mtime=0))
        put(share / "bash-completion/completions" / name, manuals.bash_completion(helps, targets))
    documents = share / "doc/lowerdeck"
    for name in ("README.md", "CHANGELOG.md", "docs"):
        copy(ROOT / name, documents / name)
    copy(ROOT / "LICENSE", documents / "copyright")


def make_deb(prefix: Path, tree: Path, version: str, to: Path) -> None:
    """All lies in /opt/lowerdeck, with links from where the desktop and the shell look."""
    home = tree / "opt/lowerdeck"
    home.parent.mkdir(parents=True)
    prefix.rename(home)
    shared = ("applications", "icons", "mime", "metainfo", "man", "bash-completion")
    for file in (file for name in shared for file in (home / "share" / name).rglob("*")):
        if file.is_file():
            copy(file, tree / "usr" / file.relative_to(home))
    for place in ("bin/lowerdeck", "bin/lowerdeck-cli", "share/doc/lowerdeck"):
        link(tree / "usr" / place, Path("/opt/lowerdeck", place))
    control = {
        "Package": "lowerdeck",
        "Version": version,
        "Architecture": "amd64",
        "Maintainer": "The Lowerdeck developers",
        "Installed-Size": run("du", "-sk", tree).split()[0],
        "Depends": "libc6 (>= 2.28)",
        "Recommends": "openssh-client",
        "Suggests": "adb, qemu-system-arm",
        "Section": "devel",
        "Priority": "optional",
        "Description": "workbench for putting PyTorch models on edge NPUs\n"
        " It compiles exported models into ExecuTorch programs, deploys them to\n"
        " boards, and charts their accuracy and latency.",
    }
    put(tree / "DEBIAN/control", "".join(f"{key}: {value}\n" for key, value in control.items()))
    run("dpkg-deb", "--root-owner-group", "-Zgzip", "-z3", "--build", tree, to)


def main(build: Path, portable: Path, tosa: Path, out: Path) -> None:
    os.umask(0o022)
    version = run(build / "bin/lowerdeck-cli", "--version").split()[-1]
    stage = build / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    prefix = stage / f"lowerdeck-{version}"
    stage_programs(build, prefix, tosa)
    taken = libraries.stage(
        [build / "bin/lowerdeck", build / "bin/lowerdeck-cli"], portable, prefix
    )
    libraries.require_old_glibc(prefix)
    stage_documents(prefix, version)
    licences.collect(
        prefix / "share/doc/lowerdeck/licences", build / "lib/lowerdeck", portable, taken, tosa
    )
    wheel = make_wheel.make(prefix / "share/lowerdeck-python")
    copy(wheel, stage / wheel.name)
    run("chmod", "-R", "u=rwX,go=rX", prefix)

    # Every system can unpack gzip.
    archive, deb = f"{prefix.name}-linux-x86_64.tar.gz", f"lowerdeck_{version}_amd64.deb"
    packing = ["--owner=0", "--group=0", "--sort=name", "-I", "pigz"]
    run("tar", *packing, "-cf", archive, prefix.name, cwd=stage)
    make_deb(prefix, stage / "deb", version, stage / deb)
    out.mkdir(parents=True, exist_ok=True)
    for name in (archive, deb, wheel.name):
        (stage / name).replace(out / name)
        print(f"{out / name}: {(out / name).stat().st_size / 1e6:.2f} MB")
    shutil.rmtree(stage)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
