#!/usr/bin/env bash
# Installs each package in $1 into a clean Debian 12 root, and tries it there as an ordinary user.
# The roots fetch from the mirror and with the settings that this computer uses.
set -euo pipefail

here=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")
packages=$(readlink -f -- "$1")
if ((EUID != 0)); then echo "debootstrap and chroot need root" >&2 && exit 1; fi
scratch=$(mktemp -d "$packages/check.XXXXXX")
trap 'rm -rf --one-file-system "$scratch"' EXIT

# ROOT COMMAND...: /proc is mounted for this command alone.
inside() {
  unshare --mount --pid --fork --mount-proc="$1/proc" chroot "$@"
}

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' | head -n 1)
debootstrap --variant=minbase --include=ca-certificates bookworm "$scratch/deb" "$mirror" >/dev/null
for file in /etc/hosts /etc/pip.conf /etc/ssl/certs/ca-certificates.crt; do
  if [[ -f $file ]]; then cp -L "$file" "$scratch/deb$file"; fi
done
install -d -m 1777 "$scratch/deb/dev/shm"
cp "$here/try.sh" "$scratch/deb/"
inside "$scratch/deb" useradd --create-home someone
cp -a "$scratch/deb" "$scratch/archive"
apt_install=(env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends)
as_user=(setpriv --reuid someone --regid someone --clear-groups env HOME=/home/someone)

cp "$packages"/lowerdeck_*.deb "$scratch/deb/lowerdeck.deb"
inside "$scratch/deb" "${apt_install[@]}" /lowerdeck.deb >/dev/null
inside "$scratch/deb" "${as_user[@]}" /try.sh /usr
inside "$scratch/deb" apt-get remove -qq lowerdeck >/dev/null
test ! -e "$scratch/deb/opt/lowerdeck"

place="/home/someone/my tools"
mkdir "$scratch/archive$place"
tar -xf "$packages"/lowerdeck-*.tar.zst -C "$scratch/archive$place" --strip-components 1
mapfile -t needs <"$scratch/archive$place/DEPENDS"
inside "$scratch/archive" "${apt_install[@]}" "${needs[@]}" >/dev/null
inside "$scratch/archive" "${as_user[@]}" /try.sh "$place"
