#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  micromamba create -y -p "$PROGRAMS/conda" -c conda-forge mailpit
  ;;
seed)
  bash "$RECIPE/app.sh" serve &
  trap "kill $!; wait" EXIT
  python3 "$RECIPE/seed.py"
  ;;
serve)
  exec "$PROGRAMS/conda/bin/mailpit" --database db --disable-version-check \
    --listen "127.0.0.1:$PORT" --smtp 127.0.0.1:0 --smtp-disable-rdns
  ;;
esac
