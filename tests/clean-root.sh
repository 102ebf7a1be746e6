#!/usr/bin/env bash
# clean-root.sh SUITE FOLDER: makes a new minimal Debian in FOLDER, copies the project's files there,
# and runs the README's two commands and an installation in it. It needs root.
set -euo pipefail
suite=$1
folder=$(realpath -m "$2")
project=$(realpath "$(dirname "$0")/..")
if ((EUID != 0)); then
  echo "clean-root.sh: debootstrap and chroot need root" >&2
  exit 2
fi

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
rm -rf --one-file-system "$folder"
mkdir -p "$folder/throng"
debootstrap --variant=minbase "$suite" "$folder" ${mirror:+"$mirror"} >"$folder.log"
cp /etc/hosts "$folder/etc/"
git -C "$project" ls-files -z --cached --others --exclude-standard |
  tar -C "$project" -c --null --ignore-failed-read -T - | tar -C "$folder/throng" -x

# The mounts are in a namespace of their own, and so go when it ends.
# shellcheck disable=SC2016
unshare --mount sh -ec '
  mount -t proc proc "$1/proc"
  mount --rbind /dev "$1/dev"
  chroot "$1" env -i PATH=/usr/sbin:/usr/bin HOME=/root CI="${CI:-}" sh -ec "
    cd /throng
    ./dev run
    ./dev build
    cmake --install build/release --prefix /opt/throng >/dev/null
    /opt/throng/bin/throng check /opt/throng/share/throng/scenarios/smithy.toml
    ./dev test"' sh "$folder"
