"""Qt and the other libraries that a package brings, with the data that they read."""

import re
from pathlib import Path

from files import copy, put, run, search_in

HERE = Path(__file__).resolve().parent
QT_PLUGINS = (
    "platforms/libqxcb.so",
    "platforms/libqoffscreen.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "iconengines/libqsvgicon.so",
    "imageformats/libqjpeg.so",
    "imageformats/libqsvg.so",
)
FONTS = (
    "opentype/inter/Inter-*.otf",
    "truetype/dejavu/DejaVuSans*.ttf",
    "truetype/wqy/wqy-microhei.ttc",
)
DESKTOP_DATA = ("share/X11/xkb", "share/X11/locale")
NEWEST_GLIBC = (2, 28)


def needed_by(binaries: list[Path], portable: Path) -> set[Path]:
    found = re.findall(r"=> (/.*) \(0x", run("ldd", *binaries))
    libraries = {Path(each).parent.resolve() / Path(each).name for each in found}
    return {each for each in libraries if each.is_relative_to(portable.resolve())}


def stage(programs: list[Path], portable: Path, prefix: Path) -> set[Path]:
    """Returns the files that it took from the environment."""
    own = prefix / "lib/lowerdeck"
    folders = (own / "cxx", own / "libraries")
    plugins = [portable / "lib/qt6/plugins" / name for name in QT_PLUGINS]
    libraries = needed_by([*programs, *plugins], portable)
    for library in libraries:
        if not (own / "cxx" / library.name).exists():
            copy(library, own / "libraries" / library.name)
            search_in(own / "libraries" / library.name, *folders)
    copy(portable / "lib/libspeexdsp.a", own / "libraries/libspeexdsp.a")
    for name, plugin in zip(QT_PLUGINS, plugins, strict=True):
        copy(plugin, own / "desktop/plugins" / name)
        search_in(own / "desktop/plugins" / name, *folders)
    for language in ("de", "zh_CN"):
        name = f"translations/qtbase_{language}.qm"
        copy(portable / "share/qt6" / name, own / "desktop" / name)
    paths = "Prefix=../lib/lowerdeck/desktop\nPlugins=plugins\nTranslations=translations\n"
    put(prefix / "bin/qt.conf", f"[Paths]\n{paths}")

    for folder in DESKTOP_DATA:
        copy(portable / folder, own / "desktop" / Path(folder).name)
    for font in (each for pattern in FONTS for each in Path("/usr/share/fonts").glob(pattern)):
        copy(font, own / "desktop/fonts" / font.name)
    copy(HERE / "fonts.conf", own / "desktop/fonts.conf")
    return {*libraries, *(portable / "share/X11/xkb").resolve().glob("rules/evdev")}


def require_old_glibc(prefix: Path) -> None:
    for file in prefix.rglob("*"):
        if file.is_symlink() or not file.is_file() or "boards/aarch64" in str(file):
            continue
        with file.open("rb") as content:
            if content.read(4) != b"\x7fELF":
                continue
        needs = re.findall(r"Name: GLIBC_(\d+)\.(\d+)", run("readelf", "--version-info", file))
        newest = max(((int(major), int(minor)) for major, minor in needs), default=NEWEST_GLIBC)
        if newest > NEWEST_GLIBC:
            raise SystemExit(f"{file} needs glibc {newest[0]}.{newest[1]}")
