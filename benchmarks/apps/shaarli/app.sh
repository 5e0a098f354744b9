#!/usr/bin/env bash
set -euo pipefail
export SHAARLI_DATA="$PWD"
case "$1" in
install)
  apt-get update -q
  # Debian keeps only its latest security revision, so the pin names the upstream version.
  apt-get install -y -q --no-install-recommends php-cli fonts-fork-awesome 'shaarli=0.12.1+dfsg-*'
  # A private copy of the entry point reads its settings from the working folder.
  mkdir -p "$PROGRAMS/www"
  cp -rL /usr/share/shaarli/{application,assets,inc,plugins,tpl,index.php,init.php,shaarli_version.php} "$PROGRAMS/www"
  sed -i "s|new ConfigManager()|new ConfigManager(getenv('SHAARLI_DATA') . '/config')|" "$PROGRAMS/www/index.php"
  ;;
seed)
  mkdir -p sessions tmp cache pagecache
  php "$RECIPE/configure.php"
  php "$RECIPE/seed.php"
  ;;
serve)
  php "$RECIPE/configure.php"
  cd "$PROGRAMS/www"
  # Without these two, Shaarli would fetch the title of each address that is added.
  exec php -d disable_functions=curl_init -d allow_url_fopen=0 -d display_errors=0 \
    -d "session.save_path=$SHAARLI_DATA/sessions" -S "127.0.0.1:$PORT"
  ;;
*) echo "usage: app.sh install|seed|serve" >&2; exit 2 ;;
esac
