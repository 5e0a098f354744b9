#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1
case "$1" in
install)
  # FlaskBB needs Python 3.14.
  micromamba create -y -q -p "$PROGRAMS/venv" --override-channels -c conda-forge python=3.14 pip
  "$PROGRAMS/venv/bin/pip" install -q flaskbb==2.2.0
  ;;
seed) "$PROGRAMS/venv/bin/python" "$RECIPE/seed.py" ;;
serve) exec "$PROGRAMS/venv/bin/python" "$RECIPE/server.py" ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
