#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  python3 -m venv "$PROGRAMS"
  "$PROGRAMS/bin/pip" install "trac==1.6" "setuptools<80"
  ;;
seed)
  trac-admin trac initenv Lighthouse sqlite:db/trac.db
  trac-admin trac permission add anonymous TICKET_CREATE TICKET_MODIFY WIKI_CREATE WIKI_MODIFY
  python "$RECIPE/seed.py"
  ;;
serve)
  exec tracd -s -b 127.0.0.1 -p "$PORT" trac
  ;;
esac
