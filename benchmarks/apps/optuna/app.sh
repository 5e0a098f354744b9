#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  python3 -m venv "$PROGRAMS"
  "$PROGRAMS/bin/pip" install "optuna-dashboard==0.*"
  ;;
seed)
  python "$RECIPE/seed.py"
  ;;
serve)
  exec optuna-dashboard sqlite:///db --host 127.0.0.1 --port "$PORT"
  ;;
esac
