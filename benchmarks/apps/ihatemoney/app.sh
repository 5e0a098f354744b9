#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1
case "$1" in
install)
  python3 -m venv "$PROGRAMS/venv"
  "$PROGRAMS/venv/bin/pip" install -q ihatemoney==7.2.1 Flask==3.1.3 SQLAlchemy==2.0.59 WTForms==3.2.2
  ;;
seed) "$PROGRAMS/venv/bin/python" "$RECIPE/seed.py" ;;
serve) exec "$PROGRAMS/venv/bin/python" "$RECIPE/server.py" ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
