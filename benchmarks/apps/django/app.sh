#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
export DJANGO_SETTINGS_MODULE=settings
case $1 in
install)
  python3 -m venv "$PROGRAMS"
  "$PROGRAMS/bin/pip" install "django==5.2.*"
  ;;
seed)
  python -m django migrate --run-syncdb
  python -m django shell < "$RECIPE/seed.py"
  ;;
serve)
  exec python -m django runserver --noreload "127.0.0.1:$PORT"
  ;;
esac
