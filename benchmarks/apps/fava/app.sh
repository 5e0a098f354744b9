#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1
case "$1" in
install)
  python3 -m venv "$PROGRAMS/venv"
  "$PROGRAMS/venv/bin/pip" install -q fava==1.30.16
  ;;
seed) python3 "$RECIPE/seed.py" > household.beancount ;;
serve) exec "$PROGRAMS/venv/bin/fava" --host 127.0.0.1 --port "$PORT" household.beancount ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
