#!/usr/bin/env bash
# Builds the release archives and their checksums.
set -euo pipefail

usage() {
	cat <<'END'
usage: scripts/release.sh VERSION FOLDER [OS/ARCH...]

Builds foldhex for Linux, macOS and Windows on amd64 and arm64, or for the
targets named, and writes one archive each and SHA256SUMS to FOLDER, which must
be new or empty. "foldhex --version" then prints VERSION. It needs tar and zip.

  scripts/release.sh v1.0.0 /tmp/release
  scripts/release.sh v1.0.0-rc.1 /tmp/trial linux/arm64
END
}

refuse() {
	echo "release.sh: $1" >&2
	exit 2
}

if [[ ${1-} == -h || ${1-} == --help ]]; then
	usage
	exit
elif (($# < 2)); then
	usage >&2
	exit 2
fi
version=$1 folder=$2
shift 2
(($#)) || set -- {linux,darwin,windows}/{amd64,arm64}

[[ $version =~ ^[A-Za-z0-9][A-Za-z0-9.+_-]*$ ]] || refuse "found the version \"$version\", expected one such as v1.0.0"
[[ ! -e $folder || -z $(ls -A -- "$folder") ]] || refuse "$folder is not an empty folder"
for target; do
	grep -qxF -- "$target" <<<"$(go tool dist list)" ||
		refuse "found the target \"$target\", expected one from: go tool dist list"
	[[ $target != windows/* ]] || command -v zip >/dev/null || refuse "the Windows archives need zip"
done

mkdir -p -- "$folder"
folder=$(cd -- "$folder" && pwd)
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/done"

# copy_licences copies the terms of Go and of every module that the command links.
copy_licences() {
	local module dir
	{
		echo "go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{.Path}} {{.Dir}}{{end}}' ./cmd/foldhex
	} | sort -u | while read -r module dir; do
		find "$dir/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' -o -iname 'copying*' \) |
			while read -r file; do
				mkdir -p "$1/$module"
				install -m 644 "$file" "$1/$module"
			done
	done
	# The font of the pictures' captions has a notice of its own.
	dir=$(go list -m -f '{{.Dir}}' golang.org/x/image)
	install -m 644 "$dir/font/gofont/ttfs/README" "$1/golang.org/x/image/FONT-LICENSE"
}

for target; do
	name=foldhex-$version-${target/\//-}
	echo "building $name" >&2
	(
		export GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=0
		go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$scratch/$name/" ./cmd/foldhex
		cp -R ./*.md docs "$scratch/$name"
		copy_licences "$scratch/$name/licences"
		cd "$scratch"
		if [[ $GOOS == windows ]]; then
			zip -qr "done/$name.zip" "$name"
		else
			tar -czf "done/$name.tar.gz" "$name"
		fi
	)
done

# The archives reach FOLDER only when all of them are whole.
cd "$scratch/done"
if command -v sha256sum >/dev/null; then
	sha256sum foldhex-* >SHA256SUMS
else
	shasum -a 256 foldhex-* >SHA256SUMS # macOS
fi
mv ./* "$folder"
cat "$folder/SHA256SUMS"
