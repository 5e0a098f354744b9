#!/usr/bin/env bash
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1 PYTHONPATH="$RECIPE:$PWD" DJANGO_SETTINGS_MODULE=harbor.settings
django="$PROGRAMS/venv/bin/django-admin"
case "$1" in
install)
  python3 -m venv "$PROGRAMS/venv"
  "$PROGRAMS/venv/bin/pip" install -q wagtail==8.0.1 Django==5.2.20
  ;;
seed)
  mkdir -p harbor_migrations
  touch harbor_migrations/__init__.py
  "$django" makemigrations harbor -v 0
  "$django" migrate -v 0
  "$PROGRAMS/venv/bin/python" "$RECIPE/seed.py"
  ;;
serve) exec "$django" runserver --noreload --skip-checks "127.0.0.1:$PORT" ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
