#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1 CALIBRE_DBPATH="$PWD" CACHE_DIRECTORY="$PWD/cache"
case "$1" in
install)
  python3 -m venv "$PROGRAMS/venv"
  "$PROGRAMS/venv/bin/pip" install -q calibreweb==0.6.27
  ;;
seed) "$PROGRAMS/venv/bin/python" "$RECIPE/seed.py" ;;
serve)
  # The port and the library's folder are stored settings.
  python3 - <<'PY'
import os, sqlite3
with sqlite3.connect("app.db") as settings:
    settings.execute("UPDATE settings SET config_port = ?, config_calibre_dir = ?", (os.environ["PORT"], os.path.abspath("library")))
PY
  exec "$PROGRAMS/venv/bin/cps" -i 127.0.0.1
  ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
