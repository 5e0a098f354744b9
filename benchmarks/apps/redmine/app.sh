#!/bin/bash
set -eu
export PATH="$PROGRAMS/bin:$PATH" PYTHONPATH="$RECIPE:$RECIPE/.." PYTHONDONTWRITEBYTECODE=1
export RAILS_ENV=production DATABASE_URL="sqlite3:$PWD/db" PIDFILE="$PWD/pid"
rails() { cd /usr/share/redmine && exec ruby -I "$(dirname "$(gem which webrick)")" bin/rails "$@"; }
case $1 in
install)
  dpkg -s redmine-sqlite redmine ruby-webrick > /dev/null ||
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends redmine-sqlite redmine ruby-webrick
  ;;
seed)
  cp /var/lib/dbconfig-common/sqlite3/redmine/instances/default/redmine_default db
  python3 -c 'import invented; print(*invented.FAULTS, sep="\n")' | rails runner "$RECIPE/seed.rb"
  ;;
serve)
  rails server -u webrick -b 127.0.0.1 -p "$PORT"
  ;;
esac
