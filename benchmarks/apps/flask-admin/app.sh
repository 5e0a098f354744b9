#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  python3 -m venv "$PROGRAMS"
  "$PROGRAMS/bin/pip" install "flask-admin==2.*" "flask-sqlalchemy==3.*"
  ;;
serve)
  exec python "$RECIPE/serve.py"
  ;;
esac
