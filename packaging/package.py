"""Makes the .deb and the relocatable archive from a build tree: package.py BUILD TOSA_TOOLS."""

import fnmatch
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import licences
import manuals

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SYSTEM_LIBRARIES = ("/usr/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu/graphviz")
# What our programs do not name: Qt's plug-ins, fonts, and what Qualcomm's libraries need.
ALSO_NEEDED = (
    "ca-certificates",
    "fonts-dejavu-core",
    "fonts-inter",
    "libatomic1",
    "qt6-qpa-plugins",
)
RECOMMENDED = ("fonts-wqy-microhei", "openssh-client", "qt6-translations-l10n")
SUGGESTED = ("adb", "qemu-system-arm")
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
    "lib/libmkl_*ilp64*",
    "lib/libmkl_scalapack*",
    "lib/libmkl_blacs*",
    "lib/libmkl_tbb*",
    "lib/libmkl_cdft*",
    "lib/python3.*/site-packages/torch/include",
    "lib/python3.*/site-packages/torch/share",
)


def run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, check=True, cwd=cwd, stdout=subprocess.PIPE, text=True).stdout


def put(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def copy(source: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, to, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, to)


def link(place: Path, target: str | Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(target)


def search_in(binary: Path, *folders: Path | str) -> None:
    """Folders of the installation count from the binary."""
    places = [
        each if isinstance(each, str) else f"$ORIGIN/{os.path.relpath(each, binary.parent)}"
        for each in folders
    ]
    run("strip", binary)
    run("patchelf", "--set-rpath", ":".join(places), binary)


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
        search_in(prefix / "bin" / name, own / "cxx", *SYSTEM_LIBRARIES, own / "python/lib")
    search_in(prefix / "bin/lowerdeck-runner", runtime)
    for plugin in built.glob("*.so"):
        copy(plugin, own / plugin.name)
        search_in(own / plugin.name, runtime)
    copy(built / "run-partition", own / "run-partition")
    copy(built / "boards", own / "boards")
    copy(prefix / "bin/lowerdeck-runner", own / "boards/x86_64/lowerdeck-runner")
    for archive in built.glob("*.a"):
        copy(archive, own / archive.name)
    for folder in ("lib/cmake", "include", "share"):
        copy(build / folder, prefix / folder)


def stage_documents(build: Path, prefix: Path, version: str, tosa: Path) -> None:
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
    own = build / "lib/lowerdeck"
    python, executorch = (own / "python").resolve(), (own / "executorch").resolve()
    licences.collect(documents / "licences", python, executorch, tosa)


def dependencies(prefix: Path, scratch: Path) -> list[str]:
    put(scratch / "debian/control", "")
    own = [f"-l{prefix}/lib/lowerdeck/{folder}" for folder in ("cxx", "executorch/lib")]
    programs = sorted((prefix / "bin").iterdir())
    flags = ["-O", "--ignore-missing-info", "--warnings=0", *own]
    marker = prefix / "DEBIAN"  # from which the tool works out $ORIGIN
    marker.mkdir()
    found = run("dpkg-shlibdeps", *flags, *programs, cwd=scratch).strip().partition("=")[2]
    marker.rmdir()
    return sorted({*found.split(", "), *ALSO_NEEDED})


def make_deb(prefix: Path, tree: Path, version: str, needs: list[str], to: Path) -> None:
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
        "Depends": ", ".join(needs),
        "Recommends": ", ".join(RECOMMENDED),
        "Suggests": ", ".join(SUGGESTED),
        "Section": "devel",
        "Priority": "optional",
        "Description": "workbench for putting PyTorch models on edge NPUs\n"
        " It compiles exported models into ExecuTorch programs, deploys them to\n"
        " boards, and charts their accuracy and latency.",
    }
    put(tree / "DEBIAN/control", "".join(f"{key}: {value}\n" for key, value in control.items()))
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z6", "--build", tree, to)


def main(build: Path, tosa: Path) -> None:
    if not (build / "lib/lowerdeck/python/conda-meta").is_dir():
        sys.exit(
            "packages carry conda-forge's Python, and this build uses pip's; "
            "see docs/contributing/building.md"
        )
    os.umask(0o022)
    version = run(build / "bin/lowerdeck-cli", "--version").split()[-1]
    stage, out = build / "stage", build / "packages"
    shutil.rmtree(stage, ignore_errors=True)
    prefix = stage / f"lowerdeck-{version}"
    stage_programs(build, prefix, tosa)
    stage_documents(build, prefix, version, tosa)
    needs = dependencies(prefix, stage)
    put(prefix / "DEPENDS", "".join(need.split()[0] + "\n" for need in needs))
    run("chmod", "-R", "u=rwX,go=rX", prefix)

    archive, deb = f"{prefix.name}-linux-x86_64.tar.zst", f"lowerdeck_{version}_amd64.deb"
    packing = ["--owner=0", "--group=0", "--sort=name", "-I", "zstd -T0 -6"]
    run("tar", *packing, "-cf", archive, prefix.name, cwd=stage)
    make_deb(prefix, stage / "deb", version, needs, stage / deb)
    out.mkdir(exist_ok=True)
    for name in (archive, deb):
        (stage / name).replace(out / name)
        print(f"{out / name}: {(out / name).stat().st_size / 1e6:.0f} MB")
    shutil.rmtree(stage)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
