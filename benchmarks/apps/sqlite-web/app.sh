#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  python3 -m venv "$PROGRAMS"
  "$PROGRAMS/bin/pip" install "sqlite-web==0.*"
  ;;
seed)
  python "$RECIPE/seed.py"
  ;;
serve)
  exec sqlite_web --no-browser --port "$PORT" survey.db
  ;;
esac
