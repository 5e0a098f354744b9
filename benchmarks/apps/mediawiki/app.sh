#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
export MW_CONFIG_FILE="$PWD/LocalSettings.php"
scripts=/usr/share/mediawiki/maintenance
case $1 in
install)
  dpkg -s mediawiki php-cli php-sqlite3 > /dev/null ||
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends mediawiki php-cli php-sqlite3
  ;;
seed)
  php "$scripts/install.php" --dbtype=sqlite "--dbpath=$PWD" "--confpath=$PWD" --scriptpath= \
    --pass=plum-Harbor-71 Handbook admin
  python3 "$RECIPE/seed.py"
  php "$scripts/importTextFiles.php" --overwrite pages/*
  php "$scripts/runJobs.php"
  ;;
serve)
  exec php -S "127.0.0.1:$PORT" -t /usr/share/mediawiki
  ;;
esac
