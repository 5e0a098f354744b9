#!/usr/bin/env bash
set -euo pipefail

configure() {
  mkdir -p custom/conf
  cat > custom/conf/app.ini <<INI
APP_NAME = Harbor Forge
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = http://127.0.0.1:$PORT/
DISABLE_SSH = true
OFFLINE_MODE = true
GRACEFUL_HAMMER_TIME = 1s
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
DISABLE_REGISTRATION = true
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
[log]
LEVEL = Warn
INI
  gitea=(env "HOME=$PWD" "PATH=$PROGRAMS/env/bin:$PATH" "GITEA_WORK_DIR=$PWD" gitea)
  # Gitea wants an unprivileged account, which must be able to reach both folders.
  if [ "$(id -u)" = 0 ]; then
    chown -R nobody:nogroup .
    gitea=(setpriv --reuid nobody --regid nogroup --clear-groups env USER=nobody "${gitea[@]}")
  fi
}

case "$1" in
install) micromamba create -q -y -p "$PROGRAMS/env" -c conda-forge gitea=1.25.5 ;;
seed)
  configure
  "${gitea[@]}" migrate
  "${gitea[@]}" admin user create --admin --username admin --password plum-Harbor-71 \
    --email admin@example.com --must-change-password=false
  "${gitea[@]}" web &
  server=$!
  trap 'kill $server; wait $server || true' EXIT
  python3 "$RECIPE/seed.py"
  ;;
serve)
  configure
  exec "${gitea[@]}" web
  ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
