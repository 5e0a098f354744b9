#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
case $1 in
install)
  dpkg -s dokuwiki php-cli > /dev/null ||
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends dokuwiki php-cli
  ;;
seed)
  python3 "$RECIPE/seed.py"
  php site/bin/indexer.php -q
  ;;
serve)
  exec php -d "session.save_path=$PWD/data/tmp" -S "127.0.0.1:$PORT" -t site
  ;;
esac
