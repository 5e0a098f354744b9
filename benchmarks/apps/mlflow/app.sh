#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1 MLFLOW_DISABLE_TELEMETRY=true DO_NOT_TRACK=true
case "$1" in
install)
  python3 -m venv "$PROGRAMS/venv"
  "$PROGRAMS/venv/bin/pip" install -q mlflow==2.22.1 'SQLAlchemy==2.0.*' 'setuptools<81'
  ;;
seed) "$PROGRAMS/venv/bin/python" "$RECIPE/seed.py" ;;
serve)
  # What `mlflow server` runs, without its parent process, so it starts sooner and stops cleanly.
  export _MLFLOW_SERVER_FILE_STORE=sqlite:///mlflow.db _MLFLOW_SERVER_ARTIFACT_ROOT=mlflow-artifacts:/
  export _MLFLOW_SERVER_SERVE_ARTIFACTS=true _MLFLOW_SERVER_ARTIFACT_DESTINATION="$PWD/artifacts"
  exec "$PROGRAMS/venv/bin/flask" --app mlflow.server:app run --host 127.0.0.1 --port "$PORT"
  ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
