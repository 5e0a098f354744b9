#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1
case "$1" in
install)
  python3 -m venv "$PROGRAMS/venv"
  "$PROGRAMS/venv/bin/pip" install -q piccolo_admin==1.14.0 piccolo_api==1.11.0 'piccolo[sqlite]==1.40.0' \
    fastapi==0.170.9 starlette==1.11.2 pydantic==2.14.4 uvicorn==0.58.0
  ;;
seed) "$PROGRAMS/venv/bin/python" "$RECIPE/seed.py" ;;
serve) exec "$PROGRAMS/venv/bin/uvicorn" --app-dir "$RECIPE" --host 127.0.0.1 --port "$PORT" server:app ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
