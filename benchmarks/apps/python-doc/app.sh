#!/bin/bash
set -eu
case $1 in
install)
  dpkg -s python3-doc > /dev/null ||
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-doc
  ;;
serve)
  exec python3 -m http.server -b 127.0.0.1 -d /usr/share/doc/python3/html "$PORT"
  ;;
esac
