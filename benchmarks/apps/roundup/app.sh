#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  python3 -m venv "$PROGRAMS"
  "$PROGRAMS/bin/pip" install "roundup==2.*"
  ;;
seed)
  options="tracker_web=http://127.0.0.1:$PORT/,mail_domain=example.org,mail_host=127.0.0.1"
  roundup-admin -i tracker install classic sqlite "$options,mail_debug=mail.txt"
  roundup-admin -i tracker initialise plum-Harbor-71
  python "$RECIPE/seed.py"
  ;;
serve)
  exec python "$RECIPE/serve.py"
  ;;
esac
