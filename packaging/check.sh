#!/usr/bin/env bash
# check.sh FOLDER [RELEASE...] tries the archive in FOLDER as an ordinary user, in a clean root of
# each Debian release, and then the .deb in the last. The roots fetch from the mirror and with the
# settings that this computer uses, and draw on its display.
set -euo pipefail

here=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")
packages=$(readlink -f -- "$1")
shift
if (($# == 0)); then set -- bullseye bookworm trixie; fi
if ((EUID != 0)); then echo "debootstrap and chroot need root" >&2 && exit 1; fi
scratch=$(mktemp -d "$packages/check.XXXXXX")
trap 'rm -rf --one-file-system "$scratch"' EXIT

# COMMAND...: /proc and /dev/shm are mounted for this command alone.
inside() {
  unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" \
    sh -c 'mount -t tmpfs shm /dev/shm && exec "$@"' sh "$@"
}

as_user() {
  inside setpriv --reuid someone --regid someone --clear-groups \
    env HOME=/home/someone XAUTHORITY=/Xauthority "$@"
}

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
place="/home/someone/my tools"
for release in "$@"; do
  rm -rf --one-file-system "${root:-$scratch/none}"
  root=$scratch/$release
  debootstrap --variant=minbase "$release" "$root" "$mirror" >/dev/null
  for file in /etc/hosts /etc/pip.conf /etc/ssl/certs/ca-certificates.crt; do
    if [[ -f $file ]]; then install -D -m 644 "$file" "$root$file"; fi
  done
  install -m 644 "$XAUTHORITY" "$root/Xauthority"
  install -d -m 1777 "$root/dev/shm"
  cp "$here/try.sh" "$root/"
  inside useradd --create-home someone
  mkdir "$root$place"
  tar -xf "$packages"/lowerdeck-*.tar.gz -C "$root$place" --strip-components 1
  as_user /try.sh "$place"
  cp "$root/home/someone/window.png" "$packages/$release.png"
  echo "The archive works on $release"
done

cp "$packages"/lowerdeck_*.deb "$root/lowerdeck.deb"
inside dpkg --install /lowerdeck.deb >/dev/null
as_user /try.sh /usr
inside dpkg --remove lowerdeck >/dev/null
test ! -e "$root/opt/lowerdeck"
echo "The .deb works on $release"
